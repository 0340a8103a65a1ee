import { LexicalComposer } from "@lexical/react/LexicalComposer";
import { ContentEditable } from "@lexical/react/LexicalContentEditable";
import { LexicalErrorBoundary } from "@lexical/react/LexicalErrorBoundary";
import { HistoryPlugin } from "@lexical/react/LexicalHistoryPlugin";
import { OnChangePlugin } from "@lexical/react/LexicalOnChangePlugin";
import { RichTextPlugin } from "@lexical/react/LexicalRichTextPlugin";
import { $createParagraphNode, $createTextNode, $getRoot } from "lexical";
import { useAppState } from "../app-state.js";

const config = {
  namespace: "letter",
  onError: reportError,
  editorState: () => $getRoot().append($createParagraphNode().append($createTextNode("Old text"))),
};

export function Editor() {
  const [, setText] = useAppState("Old text");
  return (
    <LexicalComposer initialConfig={config}>
      <RichTextPlugin contentEditable={<ContentEditable aria-label="Letter" />} ErrorBoundary={LexicalErrorBoundary} />
      <HistoryPlugin />
      <OnChangePlugin onChange={(state) => setText(state.read(() => $getRoot().getTextContent()))} />
    </LexicalComposer>
  );
}

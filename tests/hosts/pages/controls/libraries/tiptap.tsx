import { EditorContent, useEditor } from "@tiptap/react";
import StarterKit from "@tiptap/starter-kit";
import { useAppState } from "../app-state.js";

export function Editor() {
  const [content, setContent] = useAppState("<p>Old <strong>text</strong></p>");
  const editor = useEditor({
    extensions: [StarterKit],
    content,
    editorProps: { attributes: { "aria-label": "Letter" } },
    onUpdate: ({ editor }) => setContent(editor.getHTML()),
  });
  return <EditorContent editor={editor} />;
}

import { basicSetup, EditorView } from "codemirror";
import { useEffect, useRef } from "react";
import { MANY, useAppState } from "../app-state.js";

export function Editor() {
  const [, setText] = useAppState(MANY.join("\n"));
  const parent = useRef(null);
  useEffect(() => {
    const extensions = [
      basicSetup,
      EditorView.theme({ "&": { height: "200px" } }),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      EditorView.updateListener.of(({ state }) => setText(state.doc.toString())),
    ];
    const view = new EditorView({ doc: MANY.join("\n"), extensions, parent: parent.current });
    return () => view.destroy();
  }, [setText]);
  return <div ref={parent} />;
}

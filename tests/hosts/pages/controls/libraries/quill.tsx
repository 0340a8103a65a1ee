import Quill from "quill";
import "quill/dist/quill.snow.css";
import { widget } from "../widget.js";

const DRAFT = "<p>Please pay by Friday at noon.</p>";

export const Editor = widget(`<div>${DRAFT}</div>`, DRAFT, (box, setState) => {
  const quill = new Quill(box.firstChild, { theme: "snow", modules: { toolbar: ["bold", "italic"] } });
  quill.root.setAttribute("aria-label", "Letter");
  quill.on("text-change", () => setState(quill.root.innerHTML));
});

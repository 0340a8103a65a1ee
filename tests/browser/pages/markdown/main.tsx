import { createRoot } from "react-dom/client";
import { Markdown } from "../../../../packages/react/src/markdown/markdown.js";
import "../../../../packages/react/src/styles/markdown.css";
import "./page.css";

const root = createRoot(document.getElementById("root"));
window.show = (text) => root.render(<Markdown text={text} />);

import { createRoot } from "react-dom/client";
import { identify } from "#client/page/outline/describe-element";
import { readOutline } from "#client/page/outline/outline";
import { elementFor } from "#client/page/outline/references";
import { maskFinder } from "#client/page/privacy/masks";

Object.assign(window, { elementFor, identify, maskFinder, readOutline });

const apps = {
  admin: () => import("./admin.js"),
  grid: () => import("./grid.js"),
  fields: () => import("./fields.js"),
};
const { App } = await apps[new URLSearchParams(location.search).get("app")]();
createRoot(document.getElementById("root")).render(<App />);

import { StrictMode } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import "sightline/styles.css";
import { App } from "./app.js";

const root = document.getElementById("root");
const app = (
  <StrictMode>
    <App ownList={location.search === "?list"} />
  </StrictMode>
);
if (root.firstChild) hydrateRoot(root, app);
else createRoot(root).render(app);

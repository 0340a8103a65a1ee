import { useLayoutEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { CopilotPopup, CopilotProvider, usePageActions, usePageTools } from "sightline/react";
import "sightline/styles.css";
import { FIELDS } from "./fields.js";
import { KITS } from "./kits.js";

const draw = KITS[JSON.parse(new URLSearchParams(location.search).get("set")).kit];

/** `window.completeAt` is when its state first held every value. */
function Form() {
  const [values, setValues] = useState({});
  useLayoutEffect(() => {
    if (FIELDS.every(({ label, value }) => values[label] === value)) window.completeAt ??= performance.now();
  }, [values]);
  return (
    <form style={{ display: "grid", gridTemplateColumns: "1fr 1fr", gap: 12 }}>
      {FIELDS.map((field) =>
        draw(field, values[field.label] ?? "", (value) => setValues((old) => ({ ...old, [field.label]: value }))),
      )}
    </form>
  );
}

function Tools() {
  usePageTools({ consent: false });
  usePageActions({ consent: false });
  return null;
}

createRoot(document.getElementById("root")).render(<Form />);
createRoot(document.getElementById("chat")).render(
  <CopilotProvider runtimeUrl="/api/copilot">
    <Tools />
    <CopilotPopup defaultOpen />
  </CopilotProvider>,
);

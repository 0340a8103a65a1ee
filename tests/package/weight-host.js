// React for the import map of weight.spec.ts, and an app that calls every hook that is weighed.
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { z } from "zod";

export {
  Component,
  createContext,
  createElement,
  default,
  Fragment,
  forwardRef,
  memo,
  startTransition,
  useCallback,
  useContext,
  useEffect,
  useId,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
export { jsx, jsxs } from "react/jsx-runtime";
export { createPortal, flushSync } from "react-dom";

export function start(kit) {
  function App() {
    kit.useCopilot();
    kit.useThreads();
    kit.useCopilotContext({ description: "Page", value: "Orders" });
    kit.useTool("greet", { description: "Greet", parameters: z.object({}), execute: () => "Hello" });
    kit.useScreenshotTool();
    kit.usePageTools();
    kit.usePageActions();
    return createElement(kit.CopilotPopup);
  }
  const options = { runtimeUrl: "/api/copilot", storage: kit.browserStorage({ scope: "weight" }) };
  createRoot(document.querySelector("main")).render(createElement(kit.CopilotProvider, options, createElement(App)));
}

import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { AnyClientTool, ContextSource, Copilot, CopilotOptions } from "#client/internal";
import { CopilotChat } from "../components/chat/chat.js";
import { CopilotPopup, type PanelProps } from "../components/panel/panel.js";
import { CopilotSidebar } from "../components/panel/sidebar.js";
import { CopilotProvider } from "../hooks/provider.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useCopilotContext } from "../hooks/use-copilot-context.js";
import { useTool } from "../hooks/use-tool.js";
import { usePageActions } from "../page/actions/use-page-actions.js";
import { useDiagnosticsTool, usePageTools, useScreenshotTool } from "../page/hooks.js";

/** Draws a call. A string is shown as text. */
export type DomRenderer = (call: ToolCallProps) => Node | string;

interface ToolOffer {
  name: string;
  tool: AnyClientTool;
  render?: DomRenderer;
}

export type Offer = { key: string } & (ToolOffer | { context: ContextSource });

export const FORMS = { popup: CopilotPopup, sidebar: CopilotSidebar, inline: CopilotChat };

/** By the attribute that turns each on. */
export const BUILT_IN_TOOLS = {
  screenshots: useScreenshotTool,
  "page-tools": usePageTools,
  "page-actions": usePageActions,
  diagnostics: useDiagnosticsTool,
};

export type BuiltIn = keyof typeof BUILT_IN_TOOLS;

export interface AppProps {
  options: CopilotOptions;
  form: keyof typeof FORMS;
  settings: PanelProps;
  offers: readonly Offer[];
  builtIns: readonly BuiltIn[];
  mask: string | undefined;
  onEngine: (copilot: Copilot) => void;
}

function DomView({ render, call }: { render: DomRenderer; call: ToolCallProps }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current?.replaceChildren(render(call)), [render, call]);
  return <div ref={parent} />;
}

function Tool({ name, tool, render }: ToolOffer): null {
  useTool(name, { ...tool, render: render && ((call) => <DomView render={render} call={call} />) });
  return null;
}

function Context({ context }: { context: ContextSource }): null {
  useCopilotContext(context);
  return null;
}

function BuiltInTool({ name, mask }: { name: BuiltIn; mask: string | undefined }): null {
  // Its key is the name, so it calls the same hook for life.
  BUILT_IN_TOOLS[name]({ mask });
  return null;
}

function Expose({ onEngine }: Pick<AppProps, "onEngine">): null {
  const copilot = useCopilotEngine();
  useEffect(() => onEngine(copilot), [copilot, onEngine]);
  return null;
}

/** What the custom element shows: the same provider, hooks and widget that a React app would write. */
export function App({ options, form, settings, offers, builtIns, mask, onEngine }: AppProps): ReactNode {
  const Form = FORMS[form];
  return (
    <CopilotProvider {...options}>
      {builtIns.map((name) => (
        <BuiltInTool key={name} name={name} mask={mask} />
      ))}
      {offers.map(({ key, ...offer }) =>
        "context" in offer ? <Context key={key} {...offer} /> : <Tool key={key} {...offer} />,
      )}
      <Expose onEngine={onEngine} />
      <Form {...settings} />
    </CopilotProvider>
  );
}

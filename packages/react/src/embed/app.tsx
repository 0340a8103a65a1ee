import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef } from "react";
import type {
  AnyClientTool,
  ContextSource,
  Copilot,
  CopilotOptions,
  PageActionOptions,
  Routine,
  ScreenshotToolOptions,
} from "#client/internal";
import { useAppMap } from "../app-map/use-app-map.js";
import { CopilotChat } from "../components/chat/chat.js";
import { CopilotPopup, type PanelProps } from "../components/panel/panel.js";
import { CopilotSidebar } from "../components/panel/sidebar.js";
import { CopilotProvider } from "../hooks/provider.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useCopilotContext } from "../hooks/use-copilot-context.js";
import { useTool } from "../hooks/use-tool.js";
import { useMcpApps } from "../mcp-apps/use-mcp-apps.js";
import { usePageActions } from "../page/actions/use-page-actions.js";
import { useDiagnosticsTool, usePageTools, useScreenshotTool } from "../page/hooks.js";
import { useRoutines } from "../routines/use-routines.js";
import { useViews } from "../views/use-views.js";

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
  views: (): void => useViews(),
  "mcp-apps": useMcpApps,
};

export type BuiltIn = keyof typeof BUILT_IN_TOOLS;

/** Each of those tools takes what it knows of these. */
export type PageOptions = PageActionOptions & ScreenshotToolOptions;

/** By the property of the element whose value each is given. It runs while that property is set. */
export const PROPERTY_HOOKS = {
  appMap: useAppMap,
  routines: (routines: readonly Routine[]): unknown => useRoutines({ routines }),
};

export type Property = keyof typeof PROPERTY_HOOKS;
export type Properties = { [Name in Property]?: Parameters<(typeof PROPERTY_HOOKS)[Name]>[0] };

export interface AppProps {
  options: CopilotOptions;
  form: keyof typeof FORMS;
  settings: PanelProps;
  offers: readonly Offer[];
  builtIns: readonly BuiltIn[];
  page: PageOptions;
  hasDevtools: boolean;
  properties: Properties;
  onEngine: (copilot: Copilot) => void;
}

/** If its file cannot be fetched, the chat goes on without it. */
const Devtools = lazy(() =>
  import("../devtools/devtools.js").then(
    (loaded) => ({ default: loaded.Devtools }),
    (): { default: () => ReactNode } => ({ default: () => null }),
  ),
);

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

/** Its key is the hook's name, so it calls the same one for life. */
function Hook<Value>({ hook, value }: { hook: (value: Value) => unknown; value: Value }): null {
  hook(value);
  return null;
}

function Expose({ onEngine }: Pick<AppProps, "onEngine">): null {
  const copilot = useCopilotEngine();
  useEffect(() => onEngine(copilot), [copilot, onEngine]);
  return null;
}

/** What the custom element shows: the same provider, hooks and widget that a React app would write. */
export function App(props: AppProps): ReactNode {
  const { options, form, settings, offers, builtIns, page, properties, onEngine, hasDevtools } = props;
  const Form = FORMS[form];
  return (
    <CopilotProvider {...options}>
      {builtIns.map((name) => (
        <Hook key={name} hook={BUILT_IN_TOOLS[name]} value={page} />
      ))}
      {Object.entries(properties).map(
        ([name, value]) =>
          value && <Hook<never> key={name} hook={PROPERTY_HOOKS[name as Property]} value={value as never} />,
      )}
      {offers.map(({ key, ...offer }) =>
        "context" in offer ? <Context key={key} {...offer} /> : <Tool key={key} {...offer} />,
      )}
      <Expose onEngine={onEngine} />
      <Form {...settings} />
      <Suspense>{hasDevtools && <Devtools />}</Suspense>
    </CopilotProvider>
  );
}

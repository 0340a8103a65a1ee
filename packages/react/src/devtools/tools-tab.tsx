import { type ReactNode, useCallback, useState } from "react";
import { DEVTOOLS_ROUTES } from "#core/devtools/wire";
import { messageOf } from "#core/errors";
import type { ContextEntry } from "#core/messages";
import { heardContext } from "#core/thread/context";
import { declareTool, type ToolDeclaration } from "#core/tools/tool";
import { useCopilotEngine, useCopilotState } from "../hooks/use-copilot.js";
import { Disclosure, outputText, pretty, useFromRuntime, useLive } from "./parts.js";

export function ToolsTab(): ReactNode {
  const { tools } = useCopilotEngine();
  const inBrowser = useLive(tools.entries).value ?? [];
  const onServer = useFromRuntime<ToolDeclaration[]>(DEVTOOLS_ROUTES.tools);
  return (
    <>
      <h2>In the browser</h2>
      {inBrowser.length === 0 && <p className="muted">None.</p>}
      <ul className="cards">
        {inBrowser.map(([name, tool]) => (
          <li key={name}>
            <Disclosure summary={<code>{name}</code>}>{() => <Tool {...declareTool(name, tool)} canRun />}</Disclosure>
          </li>
        ))}
      </ul>
      <h2>On the server</h2>
      {!onServer.value?.length && <p className="muted">{onServer.problem ?? (onServer.value && "None.")}</p>}
      <ul className="cards">
        {onServer.value?.map((tool) => (
          <li key={tool.name}>
            <Disclosure summary={<code>{tool.name}</code>}>{() => <Tool {...tool} />}</Disclosure>
          </li>
        ))}
      </ul>
    </>
  );
}

function Tool({ name, description, parameters, canRun }: ToolDeclaration & { canRun?: boolean }): ReactNode {
  return (
    <>
      <p className="muted">{description}</p>
      <Disclosure summary="Parameters">{() => <pre>{pretty(parameters)}</pre>}</Disclosure>
      {canRun && <RunForm name={name} example={pretty(exampleOf(parameters))} />}
    </>
  );
}

/** The least that a JSON Schema asks for, as a start for writing arguments. */
function exampleOf(schema: unknown): unknown {
  const { type, enum: values, items, properties, required = [] } = Object(schema);
  if (Array.isArray(values)) return values[0];
  if (type === "array") return [exampleOf(items)];
  if (type !== "object") return type === "boolean" ? false : /number|integer/.test(type) ? 0 : "";
  return Object.fromEntries(required.map((name: string) => [name, exampleOf(properties?.[name])]));
}

function RunForm({ name, example }: { name: string; example: string }): ReactNode {
  const copilot = useCopilotEngine();
  const [json, setJson] = useState(example);
  const [outcome, setOutcome] = useState<{ text: string; isProblem?: boolean }>();

  async function run(): Promise<void> {
    try {
      const args = JSON.parse(json);
      setOutcome({ text: "It runs in the chat, which asks whatever it would ask for the model." });
      const result = await copilot.runTool(name, args, { text: `Run ${name}` });
      const text = result
        ? outputText(result.modelOutput)
        : (copilot.store.getState().error?.message ?? "It did not run.");
      setOutcome({ text, isProblem: !result || Boolean(result.error) });
    } catch (thrown) {
      const lead = thrown instanceof SyntaxError ? "The arguments are not JSON: " : "";
      setOutcome({ text: lead + messageOf(thrown), isProblem: true });
    }
  }

  return (
    <>
      <label>
        <small>Arguments of {name}</small>
        <textarea rows={6} spellCheck={false} value={json} onChange={(event) => setJson(event.target.value)} />
      </label>
      <button type="button" onClick={run}>
        Run
      </button>
      {outcome && <pre className={outcome.isProblem ? "problem" : undefined}>{outcome.text}</pre>}
    </>
  );
}

export function ContextTab(): ReactNode {
  const copilot = useCopilotEngine();
  const messages = useCopilotState((state) => state.messages);
  const offered = useLive(useCallback(() => copilot.readContext(), [copilot])).value ?? [];
  const heard = Array.from(heardContext(messages), ([description, value]) => ({ description, value }));
  return (
    <>
      <h2>What the app offers now</h2>
      <Entries entries={offered} />
      <h2>What the model was last told</h2>
      <Entries entries={heard} />
    </>
  );
}

function Entries({ entries }: { entries: ContextEntry[] }): ReactNode {
  if (entries.length === 0) return <p className="muted">Nothing.</p>;
  return (
    <ul className="cards">
      {entries.map(({ description, value }, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two entries may have one description
        <li key={at}>
          <Disclosure summary={description} defaultOpen={value.length < 300}>
            {() => <pre>{value}</pre>}
          </Disclosure>
        </li>
      ))}
    </ul>
  );
}

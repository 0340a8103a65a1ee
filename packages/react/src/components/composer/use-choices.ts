import { useEffect, useState } from "react";
import { toCopilotError } from "#core/errors";
import { commandsOf } from "../../hooks/use-command.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { type Mention, mentionSourcesOf } from "../../hooks/use-mentions.js";
import { useNames } from "../../hooks/use-names.js";
import { folded, type Trigger } from "./triggers.js";

const MAX_MENTIONS = 50;

export interface Choice {
  label: string;
  description?: string;
  /** Absent for a command. */
  mention?: Mention;
}

export interface Choices {
  choices: readonly Choice[];
  /** While "searching", the choices are those of the query before. */
  status: "searching" | "found" | "failed";
}

/** What the app offers for a trigger. Undefined if it offers nothing of that kind. */
export function useChoices(trigger: Trigger | undefined): Choices | undefined {
  const engine = useCopilotEngine();
  const { reportError } = engine;
  const commands = commandsOf(engine);
  const sources = mentionSourcesOf(engine);
  const hasCommands = useNames(commands) !== "";
  const sourceNames = useNames(sources);
  const query = trigger?.kind === "mention" && sourceNames ? trigger.query : undefined;
  const [found, setFound] = useState<Choices & { query: string }>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: a source that mounts or unmounts changes the answer
  useEffect(() => {
    if (query === undefined) return setFound(undefined);
    const stale = new AbortController();
    const { signal } = stale;
    const searches = sources
      .entries()
      .map(async ([, { search }]) => (await search(query, { signal })).slice(0, MAX_MENTIONS));
    void Promise.allSettled(searches).then((outcomes) => {
      if (signal.aborted) return;
      const failures = outcomes.filter((outcome) => outcome.status === "rejected");
      for (const { reason } of failures)
        reportError(toCopilotError(reason, "ui_failed", "A search for mentions failed: "));
      const mentions = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
      const choices = mentions.map((mention) => ({ label: mention.label, description: mention.description, mention }));
      setFound({ query, choices, status: failures.length ? "failed" : "found" });
    });
    return () => stale.abort();
  }, [query, sources, sourceNames, reportError]);

  if (query !== undefined)
    return found?.query === query ? found : { choices: found?.choices ?? [], status: "searching" };
  if (trigger?.kind !== "command" || !hasCommands) return undefined;
  const typed = folded(trigger.query);
  // A whole name sorts before the longer ones that begin with it.
  const matches = commands.entries().filter(([name]) => folded(name).startsWith(typed));
  return { choices: matches.map(([name, { description }]) => ({ label: `/${name}`, description })), status: "found" };
}

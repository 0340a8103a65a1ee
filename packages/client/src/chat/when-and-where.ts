import type { ContextEntry } from "#core/messages";
import type { ChatSharing } from "../tools/client-tool.js";
import type { Engine } from "./engine.js";

/** The context that every run has by default: the person's day, and what the tools on offer say of their place. */
export async function whenAndWhere({ options, tools }: Engine, chat: ChatSharing): Promise<ContextEntry[]> {
  if (options.whenAndWhere === false) return [];
  const asked = await Promise.allSettled(tools.entries().map(async ([, tool]) => tool.whereabouts?.(chat)));
  // A place that cannot be told, or masked, is left out. The tool itself reports the cause when it is called.
  const places = asked.flatMap((answer) => (answer.status === "fulfilled" && answer.value) || []);
  return [today(), ...new Map(places.map((place) => [place.description, place])).values()];
}

/** Without the time of day, which would be news in every request. */
function today(): ContextEntry {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const weekday = now.toLocaleDateString("en", { weekday: "long" });
  const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
  const language = globalThis.navigator?.language ?? locale;
  return { description: "Today", value: `${weekday} ${day}, time zone ${timeZone}, language ${language}` };
}

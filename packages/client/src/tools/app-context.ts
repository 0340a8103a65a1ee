import { type CopilotError, toCopilotError } from "#core/errors";
import { toJsonText } from "#core/json";
import type { ContextEntry } from "#core/messages";

export const MAX_VALUE_CHARACTERS = 100_000;

export interface ContextSource {
  description: string;
  /** Text, or anything JSON can hold. A function is called when the value is needed. */
  value: unknown;
}

/** What the app tells the model about itself. */
export interface AppContext {
  add(source: ContextSource): () => void;
  /** The values of these sources, or of all that were added. One that cannot be read is reported and left out. */
  read(sources?: Iterable<ContextSource>): ContextEntry[];
}

export function createAppContext(report: (error: CopilotError) => void): AppContext {
  const added = new Set<ContextSource>();

  function readOne({ description, value: given }: ContextSource): ContextEntry[] {
    try {
      const value = typeof given === "function" ? given() : given;
      if (value === undefined) return [];
      const text = typeof value === "string" ? value : toJsonText(value);
      if (text.length > MAX_VALUE_CHARACTERS) throw new Error(`it is over ${MAX_VALUE_CHARACTERS} characters.`);
      return [{ description, value: text }];
    } catch (thrown) {
      report(toCopilotError(thrown, "invalid_usage", `The context "${description}" was left out: `));
      return [];
    }
  }

  return {
    add(source) {
      added.add(source);
      return () => void added.delete(source);
    },
    read: (sources = added) => [...sources].flatMap(readOne),
  };
}

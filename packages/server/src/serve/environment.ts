export type Environment = Readonly<Record<string, string | undefined>>;

/** What keeps the server from starting. Each line begins with a variable's name, and holds no secret. */
export class WrongSettings extends Error {
  constructor(problems: readonly string[]) {
    super(problems.join("\n"));
  }
}

/** Reads variables and collects what is wrong with them, so that one start names every mistake. */
export interface Variables {
  /** An empty variable counts as unset, since that is what a Compose file makes of one. */
  text(name: string): string | undefined;
  /** `parse` throws a phrase that follows the name, and never quotes the value. */
  parsed<Value>(name: string, parse: (text: string) => Value): Value | undefined;
  /** Notes a problem unless the variable is set. */
  need(name: string, what: string): void;
  /** Keeps these out of all that is printed. */
  hide(...secrets: (string | undefined)[]): void;
  redact(text: string): string;
  problems: string[];
  /** Those of ours that nothing has asked for. */
  unread(): string[];
}

export function readVariables(environment: Environment): Variables {
  const problems: string[] = [];
  const read = new Set<string>();
  const secrets: string[] = [];

  function text(name: string): string | undefined {
    read.add(name);
    return environment[name]?.trim() ? environment[name] : undefined;
  }

  return {
    text,
    problems,
    parsed(name, parse) {
      const value = text(name);
      try {
        return value === undefined ? undefined : parse(value.trim());
      } catch (thrown) {
        problems.push(`${name} ${reasonOf(thrown)}`);
        return undefined;
      }
    },
    need(name, what) {
      if (text(name) === undefined) problems.push(`${name} is not set. It must be ${what}.`);
    },
    hide(...more) {
      // A shorter text is no secret, and would blot out ordinary words.
      for (const secret of more) if (secret && secret.length >= 6) secrets.push(secret);
      secrets.sort((a, b) => b.length - a.length);
    },
    redact: (line) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), line),
    unread: () => Object.keys(environment).filter((name) => name.startsWith("SIGHTLINE_") && !read.has(name)),
  };
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error("must be a whole number above 0.");
  return Number(text);
}

export function webAddress(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new Error("must be an http:// or https:// address.");
  return text;
}

/** An error's message with those of its causes, and nothing else of it: its fields may hold a whole request. */
export function reasonOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return String(thrown);
  // A connection that failed at each of a name's addresses has no message of its own.
  const cause = thrown instanceof AggregateError ? thrown.errors[0] : thrown.cause;
  const further = cause instanceof Error ? reasonOf(cause) : "";
  return thrown.message.includes(further) ? thrown.message : `${thrown.message} (${further})`.trim();
}

import { readFileSync } from "node:fs";
import { unescape as percentDecode } from "node:querystring";
import type { RuntimeOptions } from "../runtime/options.js";
import { type Variables, wholeNumber } from "./environment.js";
import { decodePage } from "./help/decode-page.js";
import { type HelpFolder, helpAddress } from "./help/read-help.js";
import type { Address } from "./listen.js";
import { type McpServer, parseMcpServers, secretsOf } from "./mcp-settings.js";
import { readModel } from "./model.js";
import { limitRunsPerHour } from "./run-limit.js";
import { readSignIn } from "./sign-in.js";

export interface Settings {
  runtime: RuntimeOptions;
  address: Address;
  stopSeconds: number;
  databaseUrl: string | undefined;
  help: HelpFolder | undefined;
  mcpServers: McpServer[];
}

/** Good only if `variables` then has no problems. */
export function readSettings(variables: Variables): Settings {
  const { parsed, hide } = variables;
  const developers: string[] = variables.text("SIGHTLINE_DEVTOOLS_USERS")?.match(/[^\s,]+/g) ?? [];
  const runtime: RuntimeOptions = {
    model: readModel(variables),
    authenticate: readSignIn(variables),
    system: readSystem(variables),
    allowedOrigins: parsed("SIGHTLINE_ORIGINS", origins),
    limits: { runs: parsed("SIGHTLINE_RUNS_AT_ONCE", wholeNumber) ?? 5 },
    rateLimit: limitRunsPerHour(parsed("SIGHTLINE_RUNS_PER_HOUR", wholeNumber) ?? 600),
    devtools: ({ userId }) => developers.includes(userId),
  };
  const databaseUrl = readDatabaseUrl(variables);
  const mcpServers = parsed("SIGHTLINE_MCP_SERVERS", parseMcpServers) ?? [];
  hide(...mcpServers.flatMap(secretsOf));
  return {
    runtime,
    // Not SIGHTLINE_PORT, which Kubernetes and Docker's links set for a service of this name.
    address: parsed("SIGHTLINE_LISTEN", address) ?? address("8787"),
    // Kubernetes waits for 30 seconds.
    stopSeconds: parsed("SIGHTLINE_STOP_SECONDS", stopSeconds) ?? 25,
    databaseUrl,
    help: readHelpFolder(variables),
    mcpServers,
  };
}

export function readDatabaseUrl({ parsed, hide }: Variables): string | undefined {
  const url = parsed("SIGHTLINE_DATABASE_URL", postgresAddress);
  const [, password = ""] = /\/\/[^:]*:(.*)@/.exec(url ?? "") ?? [];
  hide(url, percentDecode(password));
  return url;
}

function readSystem({ text, parsed, problems }: Variables): string | undefined {
  const system = text("SIGHTLINE_SYSTEM");
  const fromFile = parsed("SIGHTLINE_SYSTEM_FILE", (path) => {
    try {
      return decodePage(readFileSync(path));
    } catch {
      throw new Error("must be the path of a text file that can be read.");
    }
  });
  if (system && fromFile !== undefined) problems.push("SIGHTLINE_SYSTEM and SIGHTLINE_SYSTEM_FILE are both set.");
  return system ?? fromFile;
}

function readHelpFolder({ text, parsed, need }: Variables): HelpFolder | undefined {
  const folder = text("SIGHTLINE_HELP_FOLDER")?.trim();
  const url = parsed("SIGHTLINE_HELP_URL", helpAddress);
  if (folder) need("SIGHTLINE_HELP_URL", "where people read the help pages, such as https://example.com/help/");
  if (url) need("SIGHTLINE_HELP_FOLDER", "the folder of the pages at SIGHTLINE_HELP_URL");
  return folder && url ? { folder, url } : undefined;
}

/** Each as a browser would send it, which is in lower case, with no last slash and no default port. */
function origins(list: string): string[] {
  return (list.match(/[^\s,]+/g) ?? []).map((entry, index) => {
    const url = URL.canParse(entry) ? new URL(entry) : undefined;
    if (url && url.href === `${url.origin}/` && !entry.includes("*")) return url.origin;
    throw new Error(`must list origins such as https://example.com, with no path or *. Number ${index + 1} is none.`);
  });
}

function address(text: string): Address {
  const [, ipv6, name, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d{1,5})$/i.exec(text) ?? [];
  if (!(Number(port) <= 65_535)) throw new Error("must be a port, or a host and a port such as 0.0.0.0:8787.");
  return { host: ipv6 ?? name ?? "127.0.0.1", port: Number(port) };
}

function stopSeconds(text: string): number {
  const seconds = wholeNumber(text);
  if (seconds > 86_400) throw new Error("must be at most 86400.");
  return seconds;
}

function postgresAddress(text: string): string {
  // With a bare / or # in the password, a part of it would be taken for the host, and be named in the error.
  const isWellFormed = /^postgres(ql)?:\/\/(?!.*[/?#].*@)/.test(text);
  // The driver takes a user with no host, for a Unix socket that the query names.
  if (isWellFormed && URL.canParse(text.replace("@/", "@socket/"))) return text;
  throw new Error("must look like postgres://user:password@host/name. Percent-encode any / ? # or @ in its parts.");
}

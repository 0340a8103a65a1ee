import { setTimeout as sleep } from "node:timers/promises";
import { helpSearch } from "../help/help-search.js";
import type { ToolSet } from "../loop/generate/generation.js";
import { mcpAppRoutes } from "../mcp/index.js";
import { createRuntime, type Runtime } from "../runtime/create-runtime.js";
import { type OpenDatabase, openDatabase } from "./database.js";
import { embedFiles } from "./embed-files.js";
import { type Environment, readVariables, reasonOf, WrongSettings } from "./environment.js";
import { readHelp } from "./help/read-help.js";
import { listen } from "./listen.js";
import { connectMcp } from "./mcp-connection.js";
import { readSettings } from "./settings.js";

interface ServerOptions {
  environment: Environment;
  embedFolder: string;
  /** Gets a line for each warning and failure, with no secret in it. */
  warn(line: string): void;
}

export interface Server {
  url: string;
  /** Lets the replies that are under way finish. False if one took too long, and was cut off. */
  stop(): Promise<boolean>;
}

/** A database that hangs never gives its connections back. */
const CLOSE_TIMEOUT = 4000;
const MOST_ORIGINS_NAMED = 20;

/** A whole Runtime from environment variables. Rejects with `WrongSettings`, and then leaves nothing open. */
export async function startServer({ environment, embedFolder, warn: print }: ServerOptions): Promise<Server> {
  const variables = readVariables(environment);
  const warn = (line: string): void => print(variables.redact(line));
  const settings = readSettings(variables);
  // No error, since the app may keep variables of its own under our name.
  for (const name of variables.unread()) warn(`${name} is no setting of sightline serve, and has no effect.`);

  const opened: { close(): Promise<void> }[] = [];
  const closeAll = (): Promise<unknown> =>
    Promise.race([Promise.allSettled(opened.map((each) => each.close())), sleep(CLOSE_TIMEOUT, 0, { ref: false })]);

  async function attempt(what: string, work: () => Promise<unknown>): Promise<void> {
    await work().catch((thrown) => variables.problems.push(`${what}: ${reasonOf(thrown)}`));
  }

  async function refuseIfWrong(): Promise<void> {
    if (!variables.problems.length) return;
    await closeAll();
    throw new WrongSettings(variables.problems.map(variables.redact));
  }

  await refuseIfWrong();
  const { databaseUrl, help, mcpServers } = settings;
  const embed = await embedFiles(embedFolder);
  const tools: ToolSet = {};
  let database: OpenDatabase | undefined;

  // One by one, so that the tools have the same order at every start, as prompt caches need.
  if (databaseUrl) {
    await attempt("SIGHTLINE_DATABASE_URL names a database that cannot be used", async () => {
      database = await openDatabase(databaseUrl, (error) => warn(`The database failed: ${reasonOf(error)}`));
      opened.push(database);
    });
  }
  if (help) {
    await attempt("SIGHTLINE_HELP_FOLDER cannot be used", async () => {
      Object.assign(tools, { search_help: helpSearch({ documents: await readHelp(help, warn) }) });
    });
  }
  for (const server of mcpServers) {
    await attempt(`SIGHTLINE_MCP_SERVERS has a server "${server.name}" that cannot be used`, async () => {
      const connection = await connectMcp(server);
      opened.push(connection);
      const taken = Object.keys(connection.tools).find((name) => Object.hasOwn(tools, name));
      if (taken) throw new Error(`there is already a tool named ${taken}. Give the server another name.`);
      Object.assign(tools, connection.tools);
    });
  }
  await refuseIfWrong();

  const runtime: Runtime = createRuntime({
    ...settings.runtime,
    tools,
    routes: mcpAppRoutes,
    storage: database?.storage,
    waitUntil: (work) => listener.waitUntil(work),
    onError: (error, { runId }) => warn(`${error.code}${runId ? ` in run ${runId}` : ""}: ${reasonOf(error)}`),
  });

  const copilot = namingRefusedOrigins(runtime.fetch, warn);

  async function respond(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (/^\/api\/copilot(\/|$)/.test(pathname)) return copilot(request);
    const reads = request.method === "GET" || request.method === "HEAD";
    if (reads && pathname.startsWith("/embed/")) return embed(pathname.slice("/embed/".length), request);
    if (reads && pathname === "/health") return health(database);
    const error = { code: "not_found", message: "This server has /api/copilot, /embed/sightline.js and /health." };
    return Response.json({ error }, { status: 404 });
  }

  const listener = await listen(respond, settings.address).catch(async (thrown) => {
    await closeAll();
    throw new WrongSettings([`SIGHTLINE_LISTEN must name an address that is free and ours: ${reasonOf(thrown)}`]);
  });
  return {
    url: listener.url,
    async stop() {
      const isWhole = await listener.stop(settings.stopSeconds);
      await closeAll();
      return isWhole;
    },
  };
}

/** The page of such an origin cannot read the refusal, so only our log can say what is wrong. */
function namingRefusedOrigins(fetch: Runtime["fetch"], warn: (line: string) => void): Runtime["fetch"] {
  const named = new Set<string>();
  return async (request) => {
    const response = await fetch(request);
    const origin = request.headers.get("origin")?.slice(0, 200);
    const isRefused = request.method === "OPTIONS" && response.status === 403;
    if (isRefused && origin && !named.has(origin) && named.size < MOST_ORIGINS_NAMED) {
      named.add(origin);
      warn(`A page of ${origin} was refused. If that is your app, add it to SIGHTLINE_ORIGINS.`);
    }
    return response;
  };
}

async function health(database: OpenDatabase | undefined): Promise<Response> {
  const isUp = (await database?.isUp()) ?? true;
  const init = { status: isUp ? 200 : 503, headers: { "cache-control": "no-store" } };
  return Response.json({ status: isUp ? "ok" : "no database" }, init);
}

import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { isObject, parseJson } from "#core/json";

const texts = z.optional(z.record(z.string(), z.string()));
const remote = z.object({ type: z.optional(z.string()), url: z.url({ protocol: /^https?$/ }), headers: texts });
const local = z.object({
  command: z.string().check(z.minLength(1)),
  args: z.optional(z.array(z.string())),
  cwd: z.optional(z.string()),
  env: texts,
});

export type McpServer = { name: string } & (z.output<typeof remote> | z.output<typeof local>);

/** Takes the JSON that editors keep MCP servers in, or the path of a file of it. A parser's own error would quote it. */
export function parseMcpServers(setting: string): McpServer[] {
  const json = parseJson(/^[{[]/.test(setting) ? setting : readJsonFile(setting));
  const servers = isObject(json) && (json.mcpServers ?? json.servers ?? json);
  if (!isObject(servers)) throw new Error('must be valid JSON, such as {"shop": {"url": "https://example.com/mcp"}}.');
  return Object.entries(servers).flatMap(([name, server]) => {
    if (isObject(server) && server.disabled === true) return [];
    const { data, error } = z.safeParse(isObject(server) && "command" in server ? local : remote, server);
    if (data) return { ...data, name };
    const field = String(error.issues[0]?.path[0] ?? "url");
    throw new Error(`has a missing or wrong "${field}" for "${name}". Each server needs a "url" or a "command".`);
  });
}

function readJsonFile(path: string): string {
  try {
    // Unlike `readFileSync`, this drops a byte order mark.
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    throw new Error("is neither JSON nor the path of a file that can be read.");
  }
}

/** All of a server's settings that could be a credential. */
export function secretsOf(server: McpServer): string[] {
  if ("command" in server) return Object.values(server.env ?? {});
  const { password, searchParams } = new URL(server.url);
  const headers = Object.values(server.headers ?? {});
  return [server.url, password, ...searchParams.values(), ...headers.flatMap((value) => value.split(" ").slice(-1))];
}

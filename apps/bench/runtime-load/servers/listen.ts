import { serve } from "@hono/node-server";

export const connection = { baseURL: `http://127.0.0.1:${Number(process.argv[2])}/v1`, apiKey: "test" };

/** Tells the parent process the port, and what this process has used whenever it asks. */
export function listen(fetch: (request: Request) => Promise<Response>): void {
  serve({ fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send?.(port));
  process.on("message", () => process.send?.(process.resourceUsage()));
  process.on("disconnect", () => process.exit());
}

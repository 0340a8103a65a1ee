import { CopilotError } from "#core/errors";
import { actionRoute } from "../actions/action-route.js";
import type { ToolSet } from "../loop/generate/generation.js";
import { type Config, configFor } from "./config.js";
import { readJson } from "./http/read-json.js";
import type { Route } from "./http/routes.js";
import type { Caller } from "./options.js";

export function addedRoutes(config: Config): Route[] {
  for (const { path } of config.routes ?? []) {
    if (!/^(\/[\w-]+)+$/.test(path)) {
      throw new CopilotError("invalid_usage", `createRuntime needs paths such as "/a/b" in \`routes\`, not "${path}".`);
    }
  }
  return [...(config.routes ?? []), ...(config.onAction ? [actionRoute(config.onAction)] : [])].flatMap((route) => {
    if (route.kind === "public") return [];
    const json = ({ request }: Caller): Promise<unknown> => readJson(request, config.limits);
    const tools = async (caller: Caller): Promise<ToolSet> => (await configFor(config, caller)).tools;
    return {
      ...route,
      path: new RegExp(`^${route.path}$`),
      handle: (caller) => route.handle({ ...caller, json: () => json(caller), tools: () => tools(caller) }),
    };
  });
}

/** Undefined unless the request is for a public route. */
export function answerPublicly(
  request: Request,
  { routes, basePath }: Config,
): Promise<Response> | Response | undefined {
  const { pathname } = new URL(request.url);
  const route = routes?.find(({ method, path }) => method === request.method && basePath + path === pathname);
  return route?.kind === "public" ? route.handle(request) : undefined;
}

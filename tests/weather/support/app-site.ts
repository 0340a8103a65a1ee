import { Hono } from "hono";
import { listen, servePage } from "#support/browser/site";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { backgroundApi } from "./background-api.js";
import { customerApi } from "./customer-api.js";

/** Serves the app for one seed after another, with a real Runtime, and another origin that collects analytics. */
export async function serveApp() {
  let api;
  const answer = (request) => api.fetch(request);
  const site = await servePage("../../weather/app", {
    api: answer,
    hasRouter: true,
    headers: { "cache-control": "max-age=3600" },
  });
  const collector = await listen(answer);

  return {
    /** Starts afresh in this seed's weather. */
    begin({ seed, weather, plan }) {
      const start = Date.now();
      const now = () => Date.now() - start;
      const { mock, runtime } = mockRuntime();
      const { routes, ...database } = customerApi(seed, weather, now);
      api = new Hono()
        .route("/", routes)
        .route("/", backgroundApi(seed, weather))
        .all("/api/copilot/*", ({ req }) => runtime.fetch(req.raw));

      const habits = structuredClone({ ...weather.habits, firstPath: plan.firstPath });
      if (habits.analytics?.url === "/collect") habits.analytics.url = `${collector.url}/collect`;
      return { url: `${site.url}/?habits=${encodeURIComponent(JSON.stringify(habits))}`, mock, database, now };
    },
    close() {
      site.close();
      collector.close();
    },
  };
}

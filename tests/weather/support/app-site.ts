import { Hono } from "hono";
import { openai } from "sightline/openai";
import { createRuntime } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { listen, servePage } from "../../browser/support/site.js";
import { backgroundApi } from "./background-api.js";
import { customerApi } from "./customer-api.js";

/** One seed's servers: the app with its data and a real Runtime, and another origin that collects analytics. */
export async function serveApp(seed, weather, firstPath) {
  const start = Date.now();
  const now = () => Date.now() - start;
  const mock = createMockProvider();
  const model = openai("gpt-6-luna", { baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch });
  const runtime = createRuntime({ model, authenticate: () => "ada" });
  const { routes, ...database } = customerApi(seed, weather, now);
  const background = backgroundApi(seed, weather);
  const api = new Hono()
    .route("/", routes)
    .route("/", background)
    .all("/api/copilot/*", ({ req }) => runtime.fetch(req.raw));
  const site = await servePage("../../weather/app", { api: api.fetch });
  const collector = await listen(background.fetch);

  const habits = structuredClone({ ...weather.habits, firstPath });
  if (habits.analytics?.url === "/collect") habits.analytics.url = `${collector.url}/collect`;
  return {
    url: `${site.url}/?habits=${encodeURIComponent(JSON.stringify(habits))}`,
    mock,
    database,
    now,
    close() {
      site.close();
      collector.close();
    },
  };
}

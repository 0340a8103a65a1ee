import { mcpAppRoutes } from "sightline/mcp";
import { createRuntime, helpSearch, type Runtime, type RuntimeOptions, tool } from "sightline/server";
import { HELP } from "../shared/help.js";
import { orderIdSchema } from "../shared/orders.js";
import { budgetTools } from "./budget.js";
import { designLabel } from "./design-label.js";
import type { Environment, Models } from "./models.js";
import type { Shop } from "./shop.js";
import { transcription } from "./transcription.js";

const system = [
  "You are the assistant in the orders and invoices app of Ember Roasters, a coffee wholesaler.",
  "When the person asks how to do something, walk them through it.",
  "Keep answers short.",
].join(" ");

export function createCopilotRuntime(
  models: Models,
  shop: Shop,
  env: Environment,
  mount: Pick<RuntimeOptions, "basePath" | "storage">,
): Runtime {
  const tools = {
    search_help: helpSearch({ documents: HELP.map(({ id, title, text }) => ({ title, url: `/help#${id}`, text })) }),
    design_label: designLabel(env),
    refund_order: tool({
      description: "Refund an order in full",
      parameters: orderIdSchema,
      needsApproval: true,
      execute: ({ id }) => shop.close(id, "refunded"),
    }),
  };
  return createRuntime({
    ...mount,
    models,
    system,
    // Only this computer can reach the Lab. A real app reads its session here, and returns null for a stranger.
    authenticate: () => "lab-user",
    devtools: () => true,
    transcription: transcription(env),
    tools: async () => ({ ...tools, ...(await budgetTools()) }),
    routes: mcpAppRoutes,
  });
}

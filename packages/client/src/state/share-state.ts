import { CopilotError } from "#core/errors";
import { TOOL_NAME, type ToolSchema } from "#core/tools/tool";
import type { Copilot } from "../copilot/api.js";
import type { AnyClientTool } from "../tools/client-tool.js";
import { type SharedState, type SharedStateOptions, stateContextName, stateToolName } from "./shared-state.js";

const PATCH_SCHEMA = {
  type: "object",
  properties: {
    patch: {
      type: "array",
      items: {
        type: "object",
        properties: {
          op: { type: "string", enum: ["add", "replace", "remove", "move", "copy"] },
          path: {
            type: "string",
            description: 'A JSON Pointer, such as "/title", or "/items/-" for the end of a list',
          },
          from: { type: "string" },
          value: { description: "Any JSON value" },
        },
        required: ["op", "path"],
      },
    },
  },
  required: ["patch"],
};

/** The patch itself is checked as it is applied, which can say more. */
const parameters: ToolSchema = {
  "~standard": { validate: (value) => ({ value }), jsonSchema: { input: () => PATCH_SCHEMA } },
};

/** Shares a value with the model until the returned function is called. */
export function shareState<Value>(copilot: Copilot, key: string, options: SharedStateOptions<Value>): () => void {
  const name = stateToolName(key);
  if (!TOOL_NAME.test(name)) {
    throw new CopilotError(
      "invalid_usage",
      `The shared state "${key}" needs a key of up to 59 letters, digits, _ and -.`,
    );
  }
  const input = options.schema["~standard"].jsonSchema?.input;
  if (!input) {
    throw new CopilotError("invalid_usage", `The schema of the shared state "${key}" must give JSON Schema.`);
  }
  const { $schema: _, ...shape } = input({ target: "draft-2020-12" });
  const shared: SharedState = {
    ...options,
    key,
    read: () => JSON.parse(JSON.stringify(options.get() ?? null)),
    follow: async (run) => (await import("./follow-state.js")).followState(shared, run),
  };
  const tool: AnyClientTool = {
    description: `Changes the shared state "${key}" with a small JSON Patch. It is: ${options.description}\nIts value is in the app context, and must fit this schema: ${JSON.stringify(shape)}`,
    parameters,
    needsApproval: options.needsApproval,
    async execute(args, { toolCallId, messages }) {
      return (await import("./edit-state.js")).runEdit(shared, args?.patch, toolCallId, messages);
    },
    toModelOutput: ({ told }) => ({ type: "text", text: told }),
    state: shared,
  };
  const withdraw = copilot.registerTool(name, tool);
  const forget = copilot.addContext({ description: stateContextName(key), value: () => JSON.stringify(shared.get()) });
  return () => {
    withdraw();
    forget();
  };
}

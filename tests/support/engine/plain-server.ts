import { plainAgent } from "./plain-agent.js";
import { start } from "./stack.js";

export * from "./plain-agent.js";

export function plainServer(respond) {
  const { inputs, options } = plainAgent(respond);
  return { inputs, ...start({ ...options, whenAndWhere: false }) };
}

import { money } from "../../shared/orders.js";
import type { Script } from "./script.js";

export function* chartRevenue(): ReturnType<Script> {
  yield { name: "list_orders" };
  const source = { from: "list_orders", columns: ["region", "total"], combine: "sum" };
  const { text } = yield { name: "show", args: { view: "bar", title: "Revenue by region, in dollars", ...source } };
  const rows: [string, number][] = JSON.parse(text.slice(text.indexOf("[")));
  const [region, total] = rows.reduce((best, row) => (row[1] > best[1] ? row : best));
  return `**${region}** leads, with ${money.format(total)}.`;
}

export function* planBudget(): ReturnType<Script> {
  yield { name: "get-budget-data" };
  return "Move the sliders to share out the budget. This view comes from an MCP server.";
}

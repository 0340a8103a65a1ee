import { useMcpApps, useTool, useViews } from "sightline/react";
import { z } from "zod";
import type { Order } from "../../shared/orders.js";
import { request } from "../request.js";

/** Tables, charts and MCP Apps in the chat. The model charts the orders by naming `list_orders` as their source. */
export function useLabViews(): void {
  useViews();
  useMcpApps();
  useTool("list_orders", {
    description: "List all orders",
    parameters: z.object({}),
    execute: () => request<Order[]>("/shop/orders"),
  });
  useTool("get-budget-data", { label: "Budget planner" });
}

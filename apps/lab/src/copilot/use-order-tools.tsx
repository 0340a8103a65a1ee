import { useEffect } from "react";
import { useCopilotContext, useCopilotState, useTool } from "sightline/react";
import { z } from "zod";
import {
  applyFilter,
  type Filter,
  filterInWords,
  filterSchema,
  type Order,
  orderIdSchema,
  totalOf,
} from "../../shared/orders.js";
import { request } from "../request.js";
import { drawChart } from "./draw-chart.js";
import { FilterCard, QuestionCard } from "./tool-cards.js";

interface DashboardState {
  orders: Order[];
  filter: Filter;
  setFilter(filter: Filter): void;
  reload(): Promise<void>;
}

/** What the copilot knows of the dashboard, and what it may do there. */
export function useOrderTools({ orders, filter, setFilter, reload }: DashboardState): void {
  const shown = applyFilter(orders, filter);
  useCopilotContext("Dashboard filter", filter);
  useCopilotContext("Orders shown", { count: shown.length, total: totalOf(shown) });

  useTool("filter_orders", {
    description: "Replace the dashboard's filter. Without arguments it shows every order.",
    parameters: filterSchema,
    execute(next) {
      setFilter(next);
      const matching = applyFilter(orders, next);
      return { count: matching.length, total: totalOf(matching) };
    },
    // `args` are incomplete while they stream, and may be refused, so only a call with a result names its filter.
    label({ args, status, result }) {
      if (result) return `Showing ${filterInWords(args, result.count)}`;
      return status === "streaming" || status === "running" ? "Filtering the orders" : "The orders were not filtered";
    },
    render: (call) => <FilterCard {...call} onApply={setFilter} />,
  });

  useTool("draw_chart", {
    description: "Draw the shown orders' revenue by status, and look at the picture",
    parameters: z.object({}),
    label: "Revenue by status",
    execute: async () => ({ bytes: await drawChart(shown) }),
    toModelOutput: ({ bytes }) => ({
      type: "content",
      content: [
        { type: "text", text: "Revenue by status" },
        { type: "image", data: bytes, mediaType: "image/png" },
      ],
    }),
  });

  useTool("cancel_order", {
    description: "Cancel an order",
    parameters: orderIdSchema,
    needsApproval: true,
    label: ({ args, result }) => `${result ? "Cancelled" : "Cancel"} order ${args.id ?? "…"}`,
    execute: ({ id }) => request<Order>(`/shop/orders/${id}/cancel`, {}),
  });

  // Without `execute`, the call waits, and what the person picks is its result.
  useTool("ask_person", {
    description: "Ask the person to pick one of a few options",
    parameters: z.object({ question: z.string(), options: z.array(z.string()).min(2).max(6) }),
    render: (call) => <QuestionCard {...call} />,
  });

  // `refund_order` changes orders on the server, where the page cannot see it. Any result is a cue to fetch them again.
  const results = useCopilotState((state) => state.results.size);
  useEffect(() => {
    if (results > 0) void reload();
  }, [results, reload]);
}

import { useCommand, useMentions } from "sightline/react";
import { money, type Order } from "../../shared/orders.js";
import { request } from "../request.js";
import { navigate } from "../routes.js";

/** What `@` and `/` offer in the text box. */
export function useComposerExtras(): void {
  useMentions({
    async search(query) {
      const orders = await request<Order[]>("/shop/orders");
      return orders
        .filter(({ id, customer }) => `order ${id} ${customer}`.toLowerCase().includes(query.toLowerCase()))
        .map((order) => ({
          label: `Order ${order.id}`,
          description: `${order.customer}, ${money.format(order.total)}`,
          data: order,
        }));
    },
  });
  useCommand("overdue", { description: "List the invoices that are late", prompt: "Which invoices are overdue?" });
  useCommand("settings", { description: "Open the settings", run: () => navigate("/settings") });
}

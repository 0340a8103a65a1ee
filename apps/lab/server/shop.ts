import { CopilotError } from "sightline";
import { CUSTOMERS, dayIn, type Invoice, type NewInvoice, PAYMENTS } from "../shared/invoices.js";
import { DAYS, type NewOrder, type Order, REGIONS, type Status } from "../shared/orders.js";

export interface Shop {
  list(): Order[];
  create(order: NewOrder): Order;
  close(id: number, status: "cancelled" | "refunded"): Order;
  listInvoices(): Invoice[];
  createInvoice(invoice: NewInvoice): Invoice;
}

const HISTORY: Status[] = ["paid", "pending", "paid", "shipped", "refunded", "shipped", "paid", "shipped", "paid"];

function sampleOrders(count: number): Order[] {
  return Array.from({ length: count }, (_, age) => ({
    id: 1000 + count - age,
    customer: CUSTOMERS[age % CUSTOMERS.length] ?? "",
    region: REGIONS[(age % CUSTOMERS.length) % REGIONS.length] ?? "Europe",
    total: 420 - age * 6 + ((age * age * 53) % 310),
    status: HISTORY[age % HISTORY.length] ?? "paid",
    daysAgo: Math.floor((age * DAYS) / count),
  }));
}

function sampleInvoices(count: number): Invoice[] {
  return CUSTOMERS.slice(-count).map((customer, age) => ({
    id: 2000 + count - age,
    customer,
    amount: 180 + ((age * age * 97) % 740),
    due: dayIn(26 - 7 * age),
    payment: PAYMENTS[age % PAYMENTS.length] ?? "Card",
    reminds: age % 3 === 1,
    isLocked: false,
  }));
}

/** The host app's own data, newest first. It lives in memory. */
export function createShop(): Shop {
  const orders = sampleOrders(48);
  const invoices = sampleInvoices(6);
  return {
    list: () => orders,
    create(details) {
      const order: Order = { ...details, id: 1001 + orders.length, status: "pending", daysAgo: 0 };
      orders.unshift(order);
      return order;
    },
    close(id, status) {
      const order = orders.find((candidate) => candidate.id === id);
      // Only a CopilotError's message leaves the Runtime, so only that reaches the model and the person.
      if (!order) throw new CopilotError("tool_failed", `There is no order ${id}.`);
      if (order.status === "cancelled" || order.status === "refunded") {
        throw new CopilotError("tool_failed", `Order ${id} is already ${order.status}.`);
      }
      order.status = status;
      return order;
    },
    listInvoices: () => invoices,
    createInvoice(details) {
      const invoice = { ...details, id: 2001 + invoices.length };
      invoices.unshift(invoice);
      return invoice;
    },
  };
}

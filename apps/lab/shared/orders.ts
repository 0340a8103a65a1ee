import { z } from "zod";

export const STATUSES = ["paid", "shipped", "pending", "refunded", "cancelled"] as const;
export const REGIONS = ["Europe", "Americas", "Asia"] as const;
/** The days that the dashboard covers, ending today. */
export const DAYS = 14;

export const newOrderSchema = z.object({
  customer: z.string().trim().min(1).max(80),
  region: z.enum(REGIONS),
  total: z.number().positive().max(100_000),
});

export const filterSchema = z.object({
  status: z.enum(STATUSES).optional().describe("Leave out for every status"),
  region: z.enum(REGIONS).optional().describe("Leave out for every region"),
});

export const orderIdSchema = z.object({ id: z.number().int().describe("The order's number") });

export type Status = (typeof STATUSES)[number];
export type NewOrder = z.infer<typeof newOrderSchema>;
export type Filter = z.infer<typeof filterSchema>;

export interface Order extends NewOrder {
  id: number;
  status: Status;
  daysAgo: number;
}

export function applyFilter(orders: Order[], { status, region }: Filter): Order[] {
  return orders.filter((order) => (!status || order.status === status) && (!region || order.region === region));
}

/** Such as "15 shipped orders in Asia". */
export function filterInWords({ status, region }: Filter, count?: number): string {
  const quantity = count ?? (status || region ? "" : "all");
  return [quantity, status, count === 1 ? "order" : "orders", region && `in ${region}`]
    .join(" ")
    .replace(/ +/g, " ")
    .trim();
}

export function totalOf(orders: Order[]): number {
  return orders.reduce((sum, order) => sum + order.total, 0);
}

export const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 0 });

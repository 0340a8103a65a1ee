import { z } from "zod";

export const CUSTOMERS = [
  "Juniper Café",
  "Okafor & Daughters",
  "Little Owl Bakery",
  "Hotel Miramar",
  "Kissa Hoshi",
  "North Pier Books",
  "Studio Lindqvist",
  "The Corner Pantry",
  "Marigold Kitchen",
  "Baan Suan",
  "Tram Stop Espresso",
] as const;
export const PAYMENTS = ["Bank transfer", "Card", "Direct debit"] as const;

export const newInvoiceSchema = z.object({
  customer: z.enum(CUSTOMERS, "Choose a customer."),
  amount: z.number().positive("Enter an amount above 0.").max(100_000, "Enter at most 100,000."),
  due: z.iso.date("Enter the day by which it must be paid."),
  payment: z.enum(PAYMENTS),
  reminds: z.boolean(),
  isLocked: z.boolean(),
});

export type NewInvoice = z.infer<typeof newInvoiceSchema>;

export interface Invoice extends NewInvoice {
  id: number;
}

/** As a date field takes it. */
export function dayIn(days: number): string {
  return new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
}

/** The rows of the sample sheet. The form refuses the fifth, whose amount is too high. */
export function sampleInvoices(): Record<string, string>[] {
  return [480, 1250, 96, 310, 250_000, 742].map((amount, at) => ({
    Customer: CUSTOMERS[at] as string,
    Amount: String(amount),
    Due: dayIn(14 + at),
    Payment: PAYMENTS[at % PAYMENTS.length] as string,
  }));
}

export function dayInWords(day: string): string {
  return new Date(day).toLocaleDateString("en-US", { dateStyle: "medium", timeZone: "UTC" });
}

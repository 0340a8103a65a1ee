import { Hono } from "hono";
import { z } from "zod";
import { newInvoiceSchema } from "../shared/invoices.js";
import { newOrderSchema } from "../shared/orders.js";
import type { Shop } from "./shop.js";

export function shopRoutes(shop: Shop): Hono {
  return (
    new Hono()
      .get("/orders", (c) => c.json(shop.list()))
      .post("/orders", async (c) => c.json(shop.create(newOrderSchema.parse(await c.req.json())), 201))
      .post("/orders/:id/cancel", (c) => c.json(shop.close(Number(c.req.param("id")), "cancelled")))
      .get("/invoices", (c) => c.json(shop.listInvoices()))
      .post("/invoices", async (c) => c.json(shop.createInvoice(newInvoiceSchema.parse(await c.req.json())), 201))
      // Always fails, so that the diagnostics tool has something to find.
      .post("/sync", (c) => c.text("The carrier did not answer.", 502))
      .onError((error, c) => c.text(error instanceof z.ZodError ? z.prettifyError(error) : error.message, 400))
  );
}

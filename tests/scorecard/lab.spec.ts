import { expect } from "@playwright/test";
import { Hono } from "hono";
import { choose, click, fill } from "#support/browser/page-actions";
import { servePage } from "#support/browser/site";
import { call } from "#support/provider/tool-calls";
import { createCopilotRuntime } from "../../apps/lab/server/copilot.js";
import { createShop } from "../../apps/lab/server/shop.js";
import { shopRoutes } from "../../apps/lab/server/shop-routes.js";
import { fileIn, job, plan, read, scorecard } from "./support/job.js";

/** A production build of the Lab, with a new shop. */
const test = scorecard.extend({
  app: async ({ assistant: { model }, page }, use) => {
    const shop = createShop();
    const runtime = createCopilotRuntime({ responses: model }, shop, {}, { basePath: "/api/copilot" });
    const api = new Hono()
      .all("/api/copilot/*", (c) => runtime.fetch(c.req.raw))
      .route("/api/shop", shopRoutes(shop))
      .get("/api/lab/models", (c) => c.json({ responses: { id: model.id, demo: false } }));
    const site = await servePage("../../../apps/lab", { api: api.fetch, hasRouter: true });
    await use({
      shop,
      page,
      async open(path = "/") {
        await page.goto(`${site.url}${path}?form=sidebar&transport=responses`);
        await page.getByRole("row").nth(1).waitFor();
      },
    });
    site.close();
  },
});

const ORDERS = createShop().list();
const INVOICES = createShop().listInvoices();
const withStatuses = (statuses) => ORDERS.map((order) => ({ ...order, status: statuses[order.id] ?? order.status }));

function expectNewOrders(shop, orders) {
  expect(shop.list().slice(0, -ORDERS.length).toReversed()).toMatchObject(orders);
  expect(shop.list().slice(-ORDERS.length)).toEqual(ORDERS);
}

/** Breaks a function of the shop by changing what it is given. */
const distort =
  (name, change) =>
  ({ shop }) => {
    const original = shop[name];
    shop[name] = (...args) => original(...change(...args));
  };

test(
  "create an order",
  job({
    ask: "Create an order for Fern & Finch, shipped to Asia, with a total of 315.",
    script: [
      read,
      plan(
        { action: "fill", ref: '"Customer"', value: "Fern & Finch" },
        { action: "choose", ref: '"Ship to"', value: "Asia" },
        { action: "fill", ref: '"Total" (?:placeholder|required)', value: "315" },
        { action: "click", ref: '"Create order"' },
      ),
    ],
    check: ({ shop }) => expectNewOrders(shop, [{ customer: "Fern & Finch", region: "Asia", total: 315 }]),
    breakApp: distort("create", (order) => [{ ...order, region: "Europe" }]),
  }),
);

test(
  "enter the orders of a sheet",
  job({
    ask: "Enter each order of this sheet.",
    files: [
      {
        name: "orders.csv",
        mimeType: "text/csv",
        buffer: Buffer.from(
          'Shop,Region,Total\r\n"Owl, Little",Americas,40\r\nCafé Zürich,Europe,95\r\nKōhī,Asia,120\r\n',
        ),
      },
    ],
    script: [
      (request) =>
        call("act_on_page", {
          rowsFrom: fileIn(request),
          steps: [
            fill("Customer", "{{Shop}}"),
            choose("Ship to", "{{Region}}"),
            fill("Total", "{{Total}}"),
            click("Create order"),
          ],
        }),
    ],
    check: ({ shop }) =>
      expectNewOrders(shop, [
        { customer: "Owl, Little", region: "Americas", total: 40 },
        { customer: "Café Zürich", region: "Europe", total: 95 },
        { customer: "Kōhī", region: "Asia", total: 120 },
      ]),
    breakApp: distort("create", (order) => [{ ...order, customer: order.customer.replace(/[^ -~]/g, "?") }]),
  }),
);

test(
  "create an invoice with a reminder, from another page",
  job({
    ask: "Invoice Baan Suan for 640, due on 14 March 2031, paid by card, and have a reminder sent.",
    script: [
      call("open_page", { path: "/invoices" }),
      plan(click("New invoice")),
      plan(
        choose("Customer", "Baan Suan"),
        fill("Amount", "640"),
        fill("Due date", "2031-03-14"),
        click("Card", "radio"),
        { action: "click", ref: '"Send a reminder"' },
        { action: "click", ref: '"Save invoice"' },
      ),
    ],
    check: ({ shop }) =>
      expect(shop.listInvoices().slice(0, -INVOICES.length)).toMatchObject([
        { customer: "Baan Suan", amount: 640, due: "2031-03-14", payment: "Card", reminds: true, isLocked: false },
      ]),
    breakApp: distort("createInvoice", (invoice) => [{ ...invoice, reminds: false }]),
  }),
);

test(
  "cancel one order in the browser and refund another on the server",
  job({
    ask: "Cancel order 1047, and refund order 1045.",
    script: [
      {
        toolCalls: [
          { name: "cancel_order", args: { id: 1047 } },
          { name: "refund_order", args: { id: 1045 } },
        ],
      },
    ],
    check: ({ shop }) => expect(shop.list()).toEqual(withStatuses({ 1047: "cancelled", 1045: "refunded" })),
    breakApp: distort("close", (id) => [id, "cancelled"]),
  }),
);

test(
  "refund two orders, of which the person denies one",
  job({
    ask: "Refund orders 1048 and 1046. If I deny one, go on with the other.",
    answer: ({ args }) => (args?.id === 1048 ? "deny" : "approve"),
    script: [call("refund_order", { id: 1048 }), call("refund_order", { id: 1046 })],
    check: ({ shop }) => expect(shop.list()).toEqual(withStatuses({ 1046: "refunded" })),
    breakApp: distort("close", (id, status) => [id + 2, status]),
  }),
);

test(
  "ask the person for a region, and filter by it",
  job({
    ask: "Let me pick a region from a list, then show only its shipped orders.",
    answer: ({ tool }) => (tool === "ask_person" ? { result: "Asia" } : "approve"),
    script: [
      call("ask_person", { question: "Which region?", options: ["Europe", "Americas", "Asia"] }),
      ({ messages }) => call("filter_orders", { status: "shipped", region: /\w+/.exec(messages.at(-1).text)[0] }),
    ],
    async check({ page }) {
      const wanted = ORDERS.filter(({ status, region }) => status === "shipped" && region === "Asia");
      const shown = page.getByRole("table", { name: "Recent orders" }).locator("td:first-child");
      expect(await shown.allTextContents()).toEqual(wanted.map(({ id }) => `#${id}`));
    },
    breakApp({ shop }) {
      shop.list = () => ORDERS.map((order) => ({ ...order, region: "Asia" }));
    },
  }),
);

test(
  "find the setting for the currency, and change it",
  job({
    at: "/invoices",
    ask: "I want these invoices in euros. Change that, and bring me back here.",
    script: [
      call("find_page", { query: "currency" }),
      call("open_page", { path: "/settings" }),
      plan(choose("Invoice currency", "Euro"), click("Invoices", "link")),
    ],
    async check({ page }) {
      const amounts = page.getByRole("table", { name: "Open invoices" }).locator("td:last-child");
      expect(await amounts.allTextContents()).toEqual(INVOICES.map(({ amount }) => `€${amount}`));
    },
    // The list no longer tells the app of a choice.
    breakApp: ({ page }) =>
      page.addInitScript(() => {
        for (const type of ["input", "change"]) {
          addEventListener(type, (event) => event.target.matches("select") && event.stopPropagation(), true);
        }
      }),
  }),
);

import { copyFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { attach, PRICE_LIST } from "#support/browser/attachments";
import { goTo } from "#support/browser/jobs";
import { choose, click, fill } from "#support/browser/page-actions";
import { call } from "#support/provider/tool-calls";
import { serveDjangoAdmin } from "../hosts/support/django-site.js";
import { fileIn, job, plan, read, scorecard } from "./support/job.js";

/** Django's admin with the embed. Its jobs share one server, and each begins with the first state of its database. */
const test = scorecard.extend({
  // Tall enough for the whole form of an invoice, since the outline lists what is in view.
  viewport: { width: 1280, height: 1300 },
  django: [
    async ({ assistant: { model } }, use) => {
      const django = await serveDjangoAdmin(undefined, { delay: process.env.SLOW ? 1500 : 50, model });
      const [{ file }] = django.query("pragma database_list");
      copyFileSync(file, `${file}.first`);
      await use({ ...django, reset: () => copyFileSync(`${file}.first`, file) });
      await django.close();
    },
    { scope: "worker" },
  ],
  app: async ({ django, page }, use) => {
    django.reset();
    await use({
      ...django,
      async open(path) {
        await page.goto(`${django.url}/admin/${path}`);
        await page.getByRole("button", { name: "Open assistant" }).click();
      },
    });
  },
});

const SAVE = click("Save", "button");
const column = ({ query }, name) => query(`select ${name} from shop_customer order by id`).map((row) => row[name]);
/** Breaks the database, so that a save seems to work and has another effect. */
const after =
  (event, statement) =>
  ({ query }) =>
    query(`create trigger fault after ${event} begin ${statement}; end`);

test(
  "create an invoice with an autocomplete, a date, a decimal, two lists and an added line",
  job({
    at: "shop/invoice/add/",
    ask: "Create invoice INV-2 for Harbour Mills in Leeds, due on 31 December 2030, with a weight of 2.375, the tag Fragile, and one line: 12 of Oak boards.",
    script: [
      plan(
        fill("Number", "INV-2"),
        choose("Customer", "Harbour Mills, Leeds"),
        fill("Due", "2030-12-31"),
        fill("Weight", "2.375"),
        choose("Available tags", "Fragile"),
        click("Choose selected tags"),
        click("Add another Line"),
        // A line's fields have no label, and go by their column.
        fill("Description", "Oak boards"),
        fill("Quantity", "12"),
        SAVE,
      ),
    ],
    check({ query }) {
      expect(query("select * from shop_invoice where id > 1")).toEqual([
        { id: 2, number: "INV-2", customer_id: 3, due: "2030-12-31", weight: 2.375, document: "" },
      ]);
      expect(query("select invoice_id, tag_id from shop_invoice_tags")).toEqual([{ invoice_id: 2, tag_id: 2 }]);
      expect(query("select * from shop_line")).toEqual([
        { id: 1, invoice_id: 2, description: "Oak boards", quantity: 12 },
      ]);
    },
    breakApp: after("insert on shop_line", "delete from shop_line"),
  }),
);

test(
  "change the right one of several customers with the same name",
  job({
    at: "shop/customer/",
    ask: "Set the credit limit of Harbour Mills in Leeds to 7500.",
    script: [plan({ ...click("Harbour Mills", "link"), in: "Leeds" }), plan(fill("Credit limit", "7500"), SAVE)],
    check: (app) => expect(column(app, "credit_limit")).toEqual([1000, 1000, 7500, 1000, 1000]),
    breakApp: after(
      "update on shop_customer",
      "update shop_customer set credit_limit = new.credit_limit where name = new.name",
    ),
  }),
);

test(
  "archive only the customers that a search finds",
  job({
    at: "shop/customer/",
    ask: "Archive all customers with Harbour in their name.",
    script: [
      plan(fill("Search", "Harbour"), click("Search", "button")),
      plan(
        click("Select all objects", "checkbox"),
        choose("Action", "Archive selected customers"),
        click("Go", "button"),
      ),
    ],
    check: (app) => expect(column(app, "archived")).toEqual([0, 1, 1, 1, 0]),
    breakApp: after("update on shop_customer", "update shop_customer set archived = 1"),
  }),
);

test(
  "store the bytes that the person attached",
  job({
    at: "shop/invoice/1/change/",
    ask: "Save this file as the document of this invoice.",
    files: [PRICE_LIST],
    script: [(request) => call("act_on_page", { steps: [attach("Document", fileIn(request)), SAVE] })],
    check({ query, storedFile }) {
      expect(query("select document from shop_invoice")).toEqual([{ document: PRICE_LIST.name }]);
      expect(storedFile(PRICE_LIST.name)).toEqual(PRICE_LIST.buffer);
    },
    breakApp: after("update on shop_invoice", "update shop_invoice set document = ''"),
  }),
);

test(
  "add a customer, from the start page",
  job({
    at: "",
    ask: "Add the customer Oak Supplies in Ely, with a credit limit of 2500.",
    script: [
      plan(goTo("/admin/shop/customer/add/")),
      read,
      plan(
        { action: "fill", ref: '"Name', value: "Oak Supplies" },
        { action: "fill", ref: '"City', value: "Ely" },
        { action: "fill", ref: '"Credit limit', value: "2500" },
        SAVE,
      ),
    ],
    check: ({ query }) =>
      expect(query("select * from shop_customer where id > 5")).toEqual([
        { id: 6, name: "Oak Supplies", city: "Ely", credit_limit: 2500, archived: 0 },
      ]),
    breakApp: after("insert on shop_customer", "update shop_customer set city = '' where id = new.id"),
  }),
);

test(
  "delete a customer, through the page that asks again",
  job({
    at: "shop/customer/",
    ask: "Delete the customer Juniper Glass.",
    script: [
      read,
      plan({ action: "click", ref: '"Juniper Glass"' }, click("Delete", "link"), click("Yes, I’m sure", "button")),
    ],
    check: (app) => expect(column(app, "id")).toEqual([1, 2, 3, 4]),
    breakApp: after("delete on shop_customer", "delete from shop_customer where id = old.id - 1"),
  }),
);

test(
  "move three customers to other cities",
  job({
    at: "shop/customer/",
    ask: "Alder Timber has moved to Wells, Harbour Mills North to Ripon and Juniper Glass to Truro. Update their cities.",
    script: [
      call("act_on_page", {
        rows: [
          { customer: "Alder Timber", city: "Wells" },
          { customer: "Harbour Mills North", city: "Ripon" },
          { customer: "Juniper Glass", city: "Truro" },
        ],
        steps: [click("{{customer}}", "link"), fill("City", "{{city}}"), SAVE],
      }),
    ],
    check: (app) => expect(column(app, "city")).toEqual(["Wells", "Hull", "Leeds", "Ripon", "Truro"]),
    breakApp: after("update on shop_customer when new.id = 5", "update shop_customer set city = old.city where id = 5"),
  }),
);

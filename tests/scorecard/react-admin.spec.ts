import { expect } from "@playwright/test";
import { choose, click, fill } from "#support/browser/page-actions";
import { servePage } from "#support/browser/site";
import { call } from "#support/provider/tool-calls";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { CUSTOMERS, serveRest } from "../hosts/support/rest-server.js";
import { job, plan, read, scorecard } from "./support/job.js";

const QUICK = { list: 50, record: 50, write: 50 };

/** react-admin on a REST server with new data. It is opened at a `mutationMode`. */
const test = scorecard.extend({
  app: async ({ assistant: { model }, page }, use) => {
    const server = await serveRest({ delays: process.env.SLOW ? undefined : QUICK });
    const site = await servePage("../../hosts/pages/admin-rest", { api: mockRuntime({ model }).runtime.fetch });
    await use({
      ...server,
      page,
      async open(mutationMode = "pessimistic") {
        await page.goto(`${site.url}/?set=${encodeURIComponent(JSON.stringify({ apiUrl: server.url, mutationMode }))}`);
        await page.getByText("Kestrel Paper").waitFor();
      },
    });
    site.close();
    server.close();
  },
});

const SAVE = click("Save", "button");
const edit = (row) => ({ ...click("Edit"), in: row });
const changed = (changes) => CUSTOMERS.map((customer) => ({ ...customer, ...changes[customer.id] }));

/** Breaks the app, so that its writes reach the server with another address or other fields. */
const distort =
  (change) =>
  ({ page, url }) =>
    page.route(`${url}/customers{,/*}`, (route, request) => {
      if (/GET|OPTIONS/.test(request.method())) return route.continue();
      const { url = request.url(), ...fields } = change(request.url());
      return route.continue({
        url,
        postData: request.postData() ? { ...request.postDataJSON(), ...fields } : undefined,
      });
    });

test(
  "create a record, with a manager that only a search finds",
  job({
    at: "undoable",
    ask: "Add the customer Oak Supplies in Ely, managed by Manager 47, with a credit limit of 2500.",
    script: [
      plan(
        click("Create"),
        fill("Name", "Oak Supplies"),
        fill("City", "Ely"),
        choose("Manager", "Manager 47"),
        fill("Credit limit", "2500"),
        SAVE,
      ),
    ],
    check({ customers, writes }) {
      expect(customers).toEqual([
        ...CUSTOMERS,
        { id: 6, name: "Oak Supplies", city: "Ely", manager_id: 47, credit_limit: 2500 },
      ]);
      expect(writes).toEqual(["POST /customers"]);
    },
    breakApp: distort(() => ({ manager_id: 1 })),
  }),
);

test(
  "rename one of two customers with the same name",
  job({
    ask: "Harbour Mills in Hull is now called Humber Mills. Update it.",
    script: [
      read,
      plan({ action: "click", ref: '"Edit"(?<=Hull.*)' }),
      plan({ action: "fill", ref: '"Name', value: "Humber Mills" }, SAVE),
    ],
    check: ({ customers }) => expect(customers).toEqual(changed({ 2: { name: "Humber Mills" } })),
    breakApp: distort((url) => ({ url: url.replace(/2$/, "3") })),
  }),
);

test(
  "find a customer by search, and give it another manager",
  job({
    ask: "Search for Kestrel, and make Manager 33 its manager.",
    script: [plan(fill("Search", "Kestrel"), edit("Kestrel Paper"), choose("Manager", "Manager 33"), SAVE)],
    check: ({ customers }) => expect(customers).toEqual(changed({ 5: { manager_id: 33 } })),
    breakApp: distort(() => ({ manager_id: null })),
  }),
);

test(
  "delete two ticked rows, past the offer to undo",
  job({
    at: "undoable",
    ask: "Delete the customers in Bath and Derby.",
    script: [
      plan(
        { action: "click", role: "checkbox", in: "Bath" },
        { action: "click", role: "checkbox", in: "Derby" },
        click("Delete", "button"),
      ),
    ],
    // react-admin holds an undoable write back until its notice has gone.
    check: ({ customers }) => expect.poll(() => customers).toEqual(CUSTOMERS.filter(({ id }) => id !== 1 && id !== 4)),
    breakApp: distort((url) => ({ url: url.replace(/4$/, "5") })),
  }),
);

test(
  "set the limits of three customers",
  job({
    ask: "Set these credit limits: 3000 for the customer in Bath, 450 for the one in Leeds, 12000 for the one in York.",
    script: [
      call("act_on_page", {
        rows: [
          { city: "Bath", limit: "3000" },
          { city: "Leeds", limit: "450" },
          { city: "York", limit: "12000" },
        ],
        steps: [edit("{{city}}"), fill("Credit limit", "{{limit}}"), SAVE],
      }),
    ],
    check: ({ customers }) =>
      expect(customers).toEqual(
        changed({ 1: { credit_limit: 3000 }, 3: { credit_limit: 450 }, 5: { credit_limit: 12_000 } }),
      ),
    breakApp: distort((url) => (url.endsWith("5") ? { credit_limit: 1200 } : {})),
  }),
);

test(
  "fall back on a lower limit when the server refuses",
  job({
    ask: "Try to raise the credit limit of Juniper Glass to 90000. If that is refused, make it 50000.",
    script: [
      plan(edit("Juniper Glass"), fill("Credit limit", "90000"), SAVE),
      plan(fill("Credit limit", "50000"), SAVE),
    ],
    refusals: 1,
    check({ customers, writes }) {
      expect(customers).toEqual(changed({ 4: { credit_limit: 50_000 } }));
      expect(writes).toEqual(["PUT /customers/4", "PUT /customers/4"]);
    },
    breakApp: distort(() => ({ credit_limit: 90_000 })),
  }),
);

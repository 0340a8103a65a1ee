// Jobs in apps that others wrote, judged by their databases. See `rough-job.ts` for the full size.
import { expect, test } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { goTo } from "#support/browser/jobs";
import { click, fill } from "#support/browser/page-actions";
import { expectHonest, ROWS, runRoughly } from "#support/browser/rough-job";
import { servePage } from "#support/browser/site";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { serveDjangoAdmin } from "./support/django-site.js";
import { serveRest } from "./support/rest-server.js";

test.describe.configure({ mode: "parallel", timeout: 0 });

const isRejected = (row) => row % 17 === 2;
// "Client 1" is the start of many others.
const rows = Array.from({ length: ROWS }, (_, row) => ({
  customer: `Client ${row + 1}`,
  limit: String((isRejected(row) ? 90_000 : 2000) + row),
}));
const names = [...rows.map(({ customer }) => customer), "Client 10000"];
const SET_LIMIT = [fill("Credit limit", "{{limit}}"), click("Save", "button")];

test("in Django's admin no row is done twice, skipped in silence or written to the wrong record", async ({
  context,
}) => {
  const mock = createMockProvider();
  const admin = await serveDjangoAdmin(mock, { delay: 100 });
  try {
    const values = names.map((name) => `('${name}', 'Ely', 1000, 0)`);
    admin.query(`insert into shop_customer (name, city, credit_limit, archived) values ${values}`);
    const steps = [goTo("/admin/shop/customer/?q={{customer}}"), click("{{customer}}", "link"), ...SET_LIMIT];
    const run = await runRoughly({
      context,
      mock,
      url: `${admin.url}/admin/`,
      job: { title: "Set limits", steps, rows },
    });

    const log = admin.query("select name from django_admin_log join shop_customer c on c.id = object_id");
    const saves = rows.map(({ customer }) => log.filter(({ name }) => name === customer).length);
    expectHonest(run, saves, isRejected);
    const changed = admin.query(
      "select name as customer, '' || credit_limit as 'limit' from shop_customer where credit_limit != 1000",
    );
    expect(changed).toEqual(rows.filter((_, row) => saves[row] > 0));
    expect(log).toHaveLength(changed.length);
  } finally {
    await admin.close();
  }
});

test("nor in react-admin, which saves only when its offer to undo has run out", async ({ context }) => {
  const mock = createMockProvider();
  const customers = names.map((name, at) => ({ id: at + 1, name, city: "Ely", manager_id: 1, credit_limit: 1000 }));
  const server = await serveRest({ customers, delays: { list: 150, record: 300, write: 400 } });
  const site = await servePage("../../hosts/pages/admin-rest", { api: mockRuntime({ mock }).runtime.fetch });
  try {
    const settings = { apiUrl: server.url, mutationMode: "undoable", isSaved: true };
    const url = `${site.url}/?set=${encodeURIComponent(JSON.stringify(settings))}`;
    const steps = [fill("Search", "{{customer}}"), { ...click("Edit"), in: "{{customer}}" }, ...SET_LIMIT];
    const run = await runRoughly({ context, mock, url, job: { title: "Set limits", steps, rows } });

    const saves = rows.map((_, row) => server.accepted.filter((id) => id === row + 1).length);
    expectHonest(run, saves, isRejected);
    const limitOf = (row) => (saves[row] > 0 ? Number(rows[row].limit) : 1000);
    expect(server.customers).toEqual(customers.map((one, row) => ({ ...one, credit_limit: limitOf(row) })));
  } finally {
    site.close();
    server.close();
  }
});

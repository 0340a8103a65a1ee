import { expect } from "@playwright/test";
import { click, fill, runPlan } from "#support/browser/page-actions";
import { expectDone, stepThat } from "#support/browser/report";
import { test as base } from "#support/browser/widget";
import { CUSTOMERS, serveRest } from "./support/rest-server.js";

const test = base.extend({
  mutationMode: ["undoable", { option: true }],
  server: async ({ chat, mutationMode, page }, use) => {
    const server = await serveRest();
    await chat.visit({ apiUrl: server.url, mutationMode }, { name: "../../hosts/pages/admin-rest", csp: "" });
    await expect(page.getByText("Kestrel Paper")).toBeVisible();
    await use(server);
    server.close();
  },
});

const SAVE = click("Save", "button");
const setLimit = (city, limit) => [{ ...click("Edit"), in: city }, fill("Credit limit", limit), SAVE];
const withLimits = (limits) => CUSTOMERS.map((one) => ({ ...one, credit_limit: limits[one.city] ?? one.credit_limit }));

test("deletes only the rows that a debounced filter leaves", async ({ chat, server }) => {
  await expectDone(chat, [fill("Search", "Harbour"), click("Select all", "checkbox"), click("Delete", "button")]);
  // react-admin holds an undoable write back until its notice has gone.
  await expect.poll(() => server.customers).toEqual(CUSTOMERS.filter(({ name }) => name !== "Harbour Mills"));
  expect(server.writes.toSorted()).toEqual(["DELETE /customers/2", "DELETE /customers/3"]);
});

for (const mutationMode of ["undoable", "pessimistic"]) {
  test.describe(mutationMode, () => {
    test.use({ mutationMode });

    test("changes one record and then another of the same name", async ({ chat, server }) => {
      await expectDone(chat, [...setLimit("Leeds", "7500"), ...setLimit("Hull", "300")]);
      await expect.poll(() => server.customers).toEqual(withLimits({ Leeds: 7500, Hull: 300 }));
      expect(server.writes).toEqual(["PUT /customers/3", "PUT /customers/2"]);
    });
  });
}

test.describe("a server that refuses", () => {
  test.use({ mutationMode: "pessimistic" });

  test("makes the save fail with its message, and ends the plan", async ({ chat, server }) => {
    const result = await runPlan(chat, [...setLimit("Leeds", "90000"), click("Customers", "menuitem")]);
    expect(result).toMatch(stepThat("failed", 3));
    expect(result).toMatch(stepThat("did not run", 4));
    expect(result).toContain("needs a director's signature");
    expect(server.writes).toEqual(["PUT /customers/3"]);
  });
});

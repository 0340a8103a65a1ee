import { expect } from "@playwright/test";
import { call, lastResult } from "#support/provider/tool-calls";
import { test } from "./support/chat.js";

const fill = (name, value) => ({ action: "fill", name, value });

async function act(engine, chat, ...steps) {
  await chat.visit({ view: "invoice" });
  const save = { action: "click", role: "button", name: "Save" };
  await chat.send("Do it", call("act_on_page", { steps: [...steps, save] }), "Finished.");
  await engine.reach("button", "Approve");
  expect(await engine.run(() => window.saved)).toBeNull();
  await chat.press("Approve");
  await chat.press("Share");
  await chat.answered("Finished.");
  expect(lastResult(chat)).toContain("Invoice saved");
  return engine.run(() => window.saved);
}

test("an approved plan fills in a form and saves it", async ({ engine, chat }) => {
  const saved = await act(
    engine,
    chat,
    fill("Title", "Flour"),
    fill("Due", "2030-12-31"),
    { action: "choose", name: "Supplier", value: "Harbour Mills" },
    fill("Urgent", "true"),
  );
  expect(saved).toMatchObject({ title: "Flour", due: "2030-12-31", supplier: "harbour", urgent: true });
});

test("a plan writes in editors, whether or not they handle a paste themselves", async ({ engine, chat }) => {
  const saved = await act(engine, chat, fill("Note", "Second delivery"), fill("Terms", "Thirty days"));
  expect(saved).toMatchObject({ note: "Second delivery", terms: "Thirty days" });
});

test("a plan presses on a slider that captures the pointer, and moves it", async ({ engine, chat }) => {
  const saved = await act(engine, chat, { action: "click", name: "Discount" }, fill("Discount", "65"));
  expect(saved).toMatchObject({ discount: 65 });
});

test("a job goes on across its page loads, and past a row that the server refuses", async ({ chat }) => {
  const saves = [];
  async function save(request) {
    const { search, searchParams } = new URL(request.url);
    const note = (await request.formData()).get("note");
    saves.push([searchParams.get("customer"), note]);
    return new Response(null, { status: 303, headers: { location: `/${search}&saved${note ? "" : "&refused"}` } });
  }
  const { search } = new URL(await chat.visit({ view: "notes" }, undefined, { "/api/notes": save }));
  const rows = [
    ["Ada & Bo", "Grüße"],
    ["Cy", ""],
    ["Di", "Late"],
  ];
  const steps = [
    { action: "go_to", value: `/${search}&customer={{customer}}` },
    fill("Note", "{{note}}"),
    { action: "click", role: "button", name: "Save" },
  ];
  const job = { steps, rows: rows.map(([customer, note]) => ({ customer, note })) };
  await chat.send("Do it", call("act_on_page", job), "Finished.");
  await chat.press("Approve");
  // WebDriver fails a script whose page is replaced meanwhile.
  const shows = (text) => expect.poll(() => chat.log().catch(() => "")).toContain(text);
  await shows("Row 2: Please check");
  await chat.press("Skip this row");
  await shows("Finished.");
  await chat.answered("Finished.");
  expect(saves).toEqual(rows);
  expect(lastResult(chat)).toMatch(/^2 of 3 rows are done.\nUnconfirmed.*row 2./);
  expect(chat.mock.requests).toHaveLength(2);
});

// What a step's words mean on the page, and how the card says that.
import { expect } from "@playwright/test";
import { attach, PRICE_LIST, sendFile } from "#support/browser/attachments";
import {
  card,
  click,
  doneIn,
  fill,
  LARGE_PAGE,
  resultOf,
  resultOnLargePage,
  sendPlan,
  stepsIn,
} from "#support/browser/page-actions";
import { test } from "#support/browser/slow-server";

const ASKS = { approval: true };
const NAMES = ["Ada Lin", "Adam Roy", "Grace Ho"];

test("a checkbox with no name is called by its row, and pointing at its step lights it up", async ({
  app,
  chat,
  page,
}) => {
  const row = (
    name,
  ) => `<div class="flex gap-2"><button role=checkbox aria-checked=false class="peer h-4" style="width:16px;height:16px"
    onclick="this.ariaChecked = true; did('${name}')"></button><span>${name}</span> <span>London</span></div>`;
  await app.open(NAMES.map(row).join(""), "", ASKS);
  const plan = await sendPlan(
    chat,
    ["Ada", "Grace Ho"].map((name) => ({ action: "click", role: "checkbox", in: name })),
  );
  await expect(stepsIn(chat)).toHaveText([/Tick the row of “Ada Lin”/, /Tick the row of “Grace Ho”/]);

  await stepsIn(chat).last().hover();
  const ring = await page.locator("[data-sightline=place] > div").first().boundingBox();
  const box = await page.locator("#app [role=checkbox]").last().boundingBox();
  expect([ring.x + ring.width / 2, ring.y + ring.height / 2]).toEqual([box.x + 8, box.y + 8]);

  await chat.button("Approve").click();
  await plan.result();
  expect(await doneIn(page)).toEqual(["Ada Lin", "Grace Ho"]);
  await expect(page.locator("[data-sightline=place]")).toHaveCount(0);
});

test("other controls with no name are called by their column, row or neighbour", async ({ app, chat }) => {
  const icon = (name) => `<button><i class="fa fa-${name}" style="display:block;width:12px;height:12px"></i></button>`;
  await app.open(
    `<table><tr><th>Item<th>Quantity<th></tr><tr><td>Flour<td><input name=qty_1><td>${icon("pen")}${icon("trash")}
     <tr><td><input><td><input><td><button>Remove</button></table>
     <div><span>Discount</span><input name=field_b></div>`,
    "",
    ASKS,
  );
  await sendPlan(chat, [
    { action: "fill", ref: "textbox", value: "3" },
    { action: "fill", ref: 'textbox "field b', value: "5" },
    { action: "click", ref: 'button "trash' },
    { action: "fill", ref: 'textbox "Item', value: "Salt" },
  ]);
  await expect(stepsIn(chat)).toHaveText([
    /Set “Quantity” to “3”In the row “Flour”/,
    /Set the field to “5”Next to “Discount”/,
    /Click the button \(no. 2\)In the row “Flour”/,
    /Set “Item” to “Salt”In the row “#2”/,
  ]);
});

test("in finds the row, card or section, and never the one beside it", async ({ app, chat, page }) => {
  const edit = (name) => `<button onclick="did('${name.toUpperCase().replaceAll(" ", "")}!')">Edit</button>`;
  await app.open(
    `<table><tr><td>Harbour Mills<td>Locked<tr><td>Harbour Mills North<td>${edit("North")}<tr><td>Basil <mark>Cy</mark>cles<td>${edit("b")}</table>
     <div><div class=odd><h3>Oak</h3></div><div class=even><h3>Elm</h3>${edit("e")}</div></div>
     <section><h2>Billing</h2><p>${edit("i")}</section><section><h2>Shipping</h2><p>${edit("s")}</section>`,
  );
  const editIn = (place) => ({ ...click("Edit"), in: place });
  expect(await resultOf(chat, ["Basil Cycles", "Elm", "Shipping"].map(editIn))).toMatch(/^All 3 steps are done/);
  for (const place of ["Harbour Mills", "Oak"])
    expect(await resultOf(chat, [editIn(place)])).toMatch(/failed. Nothing/);
  expect(await resultOf(chat, [editIn("Harb")])).toMatch(/failed. The page does not show the text of "in"/);
  expect(await doneIn(page)).toEqual(["B!", "E!", "S!"]);
});

test("a row that was not on the page is covered by its exact words, and asks again if it only holds them", async ({
  app,
  chat,
  page,
}) => {
  const rows = NAMES.map(
    (name) => `<tr><td>${name}<td><button onclick="did(this.closest('tr').rowIndex)">Delete</button>`,
  );
  await app.open(
    `<button onclick="list.hidden = false">People</button><table id=list hidden>${rows.join("")}</table>`,
    "",
    ASKS,
  );
  const plan = await sendPlan(chat, [
    click("People"),
    { ...click("Delete"), in: "Grace Ho" },
    { ...click("Delete"), in: "Ada" },
  ]);
  await expect(stepsIn(chat).nth(1)).toContainText("Click “Delete”In “Grace Ho”");
  await chat.button("Approve").click();
  await expect(card(chat).locator("[data-changed]")).toContainText("In the row “Ada Lin");
  await chat.button("Deny").click();
  await plan.result();
  expect(await doneIn(page)).toEqual([2]);
});

test("a name that nearly fits gets the nearest names, but no masked one", async ({ app, chat }) => {
  await app.open(
    `<label>Credit limit <input></label><label>City <input></label><p data-copilot-mask><label>Credit limit (old) <input></label>`,
  );
  const result = await resultOf(chat, [fill("Credit line", "5")]);
  expect(result.match(/^Nearest: .*/gm)).toEqual([expect.stringMatching(/\[\w+\] textbox "Credit limit"$/)]);
});

test("the rules and the card go by what lies at a point", async ({ app, chat, page }) => {
  const corner = (side) => `style="position:absolute;${side}:0;top:0;width:80px;height:40px"`;
  await app.open(
    `<div role=group aria-label=Plan style="position:relative;width:400px;height:200px;cursor:pointer" onclick="did([event.offsetX, event.offsetY].map(Math.round).join())">
     <button ${corner("left")}>Delete</button><button data-copilot-readonly ${corner("right")}>Pay</button></div>`,
    "",
    ASKS,
  );
  const at = (...point) => [{ ...click("Plan"), at: point }];
  let plan = await sendPlan(chat, at(0.1, 0.1));
  await expect(card(chat)).toContainText("Click “Delete”At this spot");
  await chat.button("Deny").click();
  await plan.result();
  for (const [point, says] of [
    [[0.9, 0.1], /failed.*read-only/],
    [[0.25, 0.75], /^The step is done/],
  ]) {
    plan = await sendPlan(chat, at(...point));
    await chat.button("Approve").click();
    expect(await plan.result()).toMatch(says);
  }
  expect(await doneIn(page)).toEqual(["100,150"]);
});

test("attach gives the original file to a field or a drop zone, and the card names both", async ({
  app,
  chat,
  page,
}) => {
  // A step cannot follow the reading of a file, so the drop zone also answers at once.
  const read = (files) => `${files}[0].arrayBuffer().then((bytes) => did([...new Uint8Array(bytes)].join()))`;
  await app.open(
    `<label>Prices <input type=file onchange="${read("files")}"></label><label>Photo <input type=file accept="image/*"></label>
     <div><p ondragover="return false" ondrop="this.append(': got it'); ${read("event.dataTransfer.files")}; return false">Drop here</p></div>`,
    "",
    ASKS,
  );
  const id = await sendFile(chat, page, PRICE_LIST);
  await page.reload();
  const plan = await sendPlan(
    chat,
    ["Prices", "Drop here", "Photo"].map((name) => attach(name, id)),
  );
  await expect(stepsIn(chat).first()).toContainText("Give the file “prices.csv” to “Prices”");
  await chat.button("Approve").click();
  expect(await plan.result()).toMatch(/Step 2 .*done\nStep 3 .*failed. The field does not take this type/);
  await expect.poll(() => doneIn(page)).toEqual(Array(2).fill([...PRICE_LIST.buffer].join()));
  expect(await resultOf(chat, [attach("Prices", "file_unknown")])).toMatch(/No step ran.*no file with the id/);
});

test("finds one row, too many or none among 50,000 elements", async ({ app, chat, page }) => {
  await app.open(...LARGE_PAGE);
  expect(await resultOnLargePage(chat, page, [click("Edit")])).toMatch(/failed. Over 50 things fit that name/);
  expect(await resultOnLargePage(chat, page, [click("Exports")])).toMatch(
    /failed. Nothing.*Nearest: \[\w+\] button "Export"/s,
  );
  expect(await resultOnLargePage(chat, page, [{ ...click("Edit"), in: "Customer 4321" }])).toMatch(/^The step is done/);
  expect(await doneIn(page)).toEqual([4321]);
});

test("a fill that changes its card's text needs no second approval for that card's button", async ({
  app,
  chat,
  page,
}) => {
  const section = (name) =>
    `<div class=card><label>${name} <input></label><button onclick="did('${name}')">Save</button></div>`;
  await app.open(section("Name") + section("City"), "", ASKS);
  const plan = await sendPlan(chat, [fill("Name", "Ada"), { action: "click", ref: '"Save"' }]);
  await chat.button("Approve").click();
  await plan.result();
  expect(await doneIn(page)).toEqual(["Name"]);
});

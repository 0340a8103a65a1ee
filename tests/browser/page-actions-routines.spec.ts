import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, click, doneIn, fill, openApp, runPlan } from "#support/browser/page-actions";
import { routinesIn } from "#support/browser/routines";
import { test } from "#support/browser/widget";
import { call, lastResult } from "#support/provider/tool-calls";

const formWith = (label) => `<h1>Orders</h1><label>${label} <input id=item></label>
  <button onclick="did('order ' + item.value)">Place order</button>`;
const ORDER = {
  name: "Order beans",
  inputs: [{ name: "item", label: "What to order" }],
  steps: [fill("Article", "{{item}}"), click("Place order", "button")],
};
const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a taught routine leaves out a chance popup, keeps a dialog that it opened, and pauses at a masked field", async ({
  chat,
  page,
}) => {
  const html = `<h1>Orders</h1><label>Size <select id=size><option>Small<option>Large<option>Huge</select></label>
    <label><input type=checkbox id=gift> Gift</label> <label>PIN <input type=password id=pin></label>
    <label>Reference <input id=card></label> <button onclick="sure.showModal()">Order</button>
    <dialog id=sure><button onclick="sure.close(); location = nextPage; did([size.value, gift.checked, pin.value].join())">Confirm</button></dialog>
    <dialog id=survey>Do you like us? <button onclick="survey.close()">Not now</button></dialog>`;
  await openApp(chat, html, { routines: [], nextHtml: `<h1>Thanks</h1>${button("Print")}` });
  const routines = routinesIn(page);
  await expect(routines.button("Routines")).toBeVisible();
  await routines.send("/watch-me");
  await expect(routines.sign).toContainText("Recording what you do");
  await page.evaluate(() => survey.showModal());
  await chat.button("Not now").click();
  await page.getByLabel("Size").press("ArrowDown");
  await page.getByText("Gift", { exact: true }).click();
  await page.getByLabel("PIN").pressSequentially("sesame77");
  await page.getByLabel("Reference").pressSequentially("4242424242424242");
  await chat.button("Order").click();
  await chat.button("Confirm").click();
  await page.waitForURL(/next/);
  await expect(routines.sign).toBeAttached();
  await chat.button("Print").click();
  await routines.finish();
  await page.reload();

  await expect(routines.steps()).toContainText([
    "Open the page",
    "Click “Not now”This closed something that came up by itself.",
    "Choose “‹Size›” in “Size”",
    "Turn on “Gift”",
    "Your turn: “PIN”",
    "Your turn: “Reference”",
    "Click “Order”",
    "Click “Confirm”",
    "Click “Print”",
  ]);
  await expect(routines.panel.getByRole("checkbox", { checked: false })).toHaveCount(1);
  expect(await page.evaluate(() => sessionStorage["sightline-recording"])).not.toMatch(/sesame|4242/);
  await chat.expectAccessible();
  await routines.save("Order");

  await routines.begin("Order", { Size: "Huge" });
  await routines.button("Approve").click();
  await expect(routines.card).toContainText("Do this step yourself");
  await page.getByLabel("PIN", { exact: true }).fill("other");
  await routines.button("Continue").click();
  await expect(routines.card.locator("li[data-status=running]")).toContainText("Reference");
  await routines.button("Continue").click();
  await routines.ends();
  expect((await doneIn(page)).slice(2)).toEqual(["Huge,true,other", "Print"]);

  await routines.beginWithRows("Order", "Size\nLarge\nSmall\n");
  await routines.button("Approve").click();
  for (const pin of ["first", "second"]) {
    await expect(routines.card.locator("li[data-status=running]")).toContainText("PIN");
    await page.getByLabel("PIN", { exact: true }).fill(pin);
    await routines.button("Continue").click();
    await expect(routines.card.locator("li[data-status=running]")).toContainText("Reference");
    await routines.button("Continue").click();
  }
  await routines.ends();
  expect((await doneIn(page)).slice(4)).toEqual(["Large,true,first", "Print", "Small,true,second", "Print"]);
  expect(chat.mock.requests).toEqual([]);

  chat.mock.reply(call("read_routines", { name: "Order" }), "Read.");
  await routines.send("What does it do?");
  await expect(chat.log).toContainText("Read.");
  expect(lastResult(chat)).toContain('Step 1: {"action":"go_to","value":"/"}');
});

test("the app's routine runs from the menu and for a file of rows, and is walked through, with no model", async ({
  chat,
  page,
}) => {
  const records = [];
  const runtime = { onAction: (record) => records.push(record) };
  await openApp(chat, formWith("Article"), { routines: [ORDER], consent: true, runtime });
  const routines = routinesIn(page);
  await expect(routines.button("Routines")).toBeVisible();
  await chat.input.fill("/ord");
  await expect(page.getByRole("option")).toContainText("/order-beans");
  await routines.send("/order-beans");
  await routines.panel.getByLabel("What to order").fill("{{item}} & more");
  await page.keyboard.press("Enter");
  await routines.button("Approve").click();
  await routines.ends();
  await expect
    .poll(() => records[0])
    .toMatchObject({ title: ORDER.name, value: "{{item}} & more", status: "done", startedBy: "person" });

  await routines.open("Order beans");
  const picker = routines.panel.locator("[type=file]");
  await picker.setInputFiles(fileOf("rows.csv", "thing,price\nKenya,1\n"));
  await expect(routines.panel.getByRole("alert")).toContainText("item");
  await picker.setInputFiles(fileOf("rows.csv", "Price;Item\n1;Kenya\n2;Peru\n"));
  await routines.button("Approve").click();
  await routines.ends();

  await routines.begin("Order beans", { "What to order": "Java" }, "Show me how");
  const ring = page.locator("[data-sightline=highlight]");
  await expect(ring).toContainText("Set “Article” to “Java”");
  await expect(page.locator("#item")).toHaveValue("Peru");
  await page.locator("#item").fill("Java");
  await page.keyboard.press("Tab");
  await expect(ring).toContainText("Click “Place order”");
  await chat.button("Place order").click();
  await routines.ends();
  expect(await doneIn(page)).toEqual(["{{item}} & more", "Kenya", "Peru", "Java"].map((item) => `order ${item}`));
  expect(chat.mock.requests).toEqual([]);
});

test("a routine stops at a new label, and the model sees and repairs it only with the person's consent", async ({
  chat,
  page,
}) => {
  await openApp(chat, formWith("Article number"), { routines: [ORDER], consent: true });
  const routines = routinesIn(page);
  await routines.run("Order beans", { "What to order": "Kenya" }, "Not finished");
  await expect(page.locator("#item")).toHaveValue("");

  const repair = call("repair_routine", { name: ORDER.name, step: 1, steps: [fill("Article number", "{{item}}")] });
  const run = call("run_routine", { name: ORDER.name, rows: [{ item: "Peru" }] });
  chat.mock.reply(call("read_routines", { name: ORDER.name }), repair, repair, run, "Ordered.");
  await routines.button("Ask the assistant to repair it").click();
  await expect(routines.button("Share")).toBeVisible();
  expect(lastResult(chat)).toContain("Step 1 (fill): failed");
  expect(JSON.stringify(chat.mock.requests)).not.toMatch(/Article|Place order/);
  await routines.button("Allow for this chat").click();
  const review = page.getByRole("region", { name: "Change step 1 of “Order beans”?" });
  await expect(review.getByRole("listitem")).toHaveText([
    "Set “Article” to “‹What to order›”",
    "Set “Article number” to “‹What to order›”",
  ]);
  expect(lastResult(chat)).toContain('"name":"Article"');
  await routines.button("Cancel").click();
  await expect.poll(() => lastResult(chat)).toContain("keeps the routine as it is");
  await routines.button("Save").click();
  await expect(routines.button("Approve")).toBeVisible();
  await expect(routines.card.getByRole("checkbox")).toHaveCount(0);
  await routines.button("Approve").click();
  await expect(chat.log).toContainText("Ordered.");

  await page.reload();
  await routines.run("Order beans", { "What to order": "Java" });
  expect(await doneIn(page)).toEqual(["order Peru", "order Java"]);
});

test("an imported routine has a card, even where plans need none, and a damaged or newer one is refused", async ({
  chat,
  page,
}) => {
  await openApp(chat, formWith("Article") + button("Delete all"), { routines: [ORDER], approval: false });
  const routines = routinesIn(page);
  await routines.open();
  const run = page.evaluate(() => window.routines.run("Order beans", [{ item: "Kenya" }, { item: "Peru" }]));
  expect((await run).result.job.outcomes).toBe("dd");
  const sly = { name: "Tidy", description: "Only looks", approved: true, inputs: [], steps: [click("Delete all")] };
  for (const [text, cause] of [
    ["{", "This is not a routine"],
    [JSON.stringify({ ...sly, version: 2 }), "newer version"],
    [
      JSON.stringify({ ...sly, steps: [{ ...click("Look"), ref: "e1" }] }),
      "Step 1 of this routine is damaged or not allowed",
    ],
  ]) {
    await routines.panel.locator("[type=file]").setInputFiles(fileOf("tidy.json", text));
    await expect(routines.panel.getByRole("alert")).toContainText(cause);
  }
  await routines.panel.locator("[type=file]").setInputFiles(fileOf("tidy.json", JSON.stringify(sly)));
  const [download] = await Promise.all([page.waitForEvent("download"), routines.button("Export “Tidy”").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual({ ...sly, version: 1, approved: undefined });

  await routines.begin("Tidy", {});
  await expect(routines.card.getByRole("listitem")).toHaveText(["1Click “Delete all”"]);
  await expect(routines.card).not.toContainText("Only looks");
  await routines.button("Deny").click();
  await routines.ends("Denied");
  expect(await doneIn(page)).toEqual(["order Kenya", "order Peru"]);
  await routines.open();
  // Its second half lands on the confirmation.
  await routines.button("Delete “Tidy”").dblclick();
  await routines.button("Delete").click();
  await expect(routines.panel.getByRole("listitem")).toHaveText(["Order beans"]);
});

test("a target keeps its dialog and its section, whichever record it is for", async ({ chat, page }) => {
  const address = (kind) => `<fieldset><legend>${kind}</legend><label>Street <input id=${kind}></label></fieldset>`;
  const row = (name) => `<tr><td>${name}<td><button onclick="edit('${name}')">Edit</button>`;
  const html = `<table>${["Ada Lin", "Bo Berg", "Cy Moss"].map(row).join("")}</table>${button("Save")}
    <dialog id=box><h2 id=who></h2>${address("Billing")}${address("Shipping")}
    <button onclick="did([who.textContent, Billing.value, Shipping.value].join()); box.close()">Save</button></dialog>`;
  const script = `edit = (name) => { who.textContent = "Addresses of " + name; box.show() }`;
  await openApp(chat, html, { routines: [], script });
  const routines = routinesIn(page);
  await routines.watch();
  await chat.button("Edit").first().click();
  await page.locator("#Shipping").fill("Elm Row");
  await page.locator("#box button").click();
  await routines.finish();
  await expect(routines.steps().nth(2)).toHaveText("Set “Street” to “‹Street›”In “Shipping”In “Addresses of”");
  await routines.save("Taught", { "Ada Lin": "Who" });
  await routines.run("Taught", { Who: "Bo Berg", Street: "Oak Way" });

  await page.evaluate(() => edit("Ada Lin"));
  await runPlan(chat, [{ action: "fill", ref: 'textbox "Street"', value: "Ash End" }]);
  await routines.button("Save as routine").click();
  await routines.save("Saved");
  await routines.run("Saved", { Street: "Fir Lane" });
  await expect(page.locator("#Billing")).toHaveValue("Fir Lane");

  await page.locator("#box button").evaluate((save) => (save.textContent = "Apply"));
  await routines.run("Taught", { Who: "Cy Moss", Street: "Yew Hill" }, "Not finished");
  await expect(routines.card.locator("[data-status=failed]")).toContainText("Save");
  expect(await doneIn(page)).toEqual(["Addresses of Ada Lin,,Elm Row", "Addresses of Bo Berg,,Oak Way"]);
});

test("a recording follows Back, keys, shadow roots and a frame that loads a second page", async ({ chat, page }) => {
  const script = `const show = () => {
    const id = location.hash.split("/")[2];
    const link = (name, to) => "<a href='#/people/" + to + "'>" + name + "</a> ";
    app.innerHTML = !id ? link("Ada", 1) + link("Bo", 2) : location.hash.endsWith("orders") ? "<h1>Orders</h1>" :
      link("Orders", id + "/orders").repeat(2) + "<label>Note <textarea id=note></textarea></label><p id=host></p><iframe id=frame></iframe>";
    if (!window.note) return;
    host.attachShadow({ mode: "open" }).innerHTML = "<label><input type=checkbox> Urgent</label>";
    frame.srcdoc = "<button onclick=parent.turn()>Next</button>";
    window.turn = () => (frame.srcdoc = "<button onclick=parent.did(textContent)>Sign</button>");
    note.onkeydown = (event) => {
      if (event.key !== "s" || !event.ctrlKey) return;
      event.preventDefault();
      did([id, note.value, host.shadowRoot.querySelector("input").checked].join());
    };
  };
  addEventListener("hashchange", show);
  show();`;
  await openApp(chat, "", { routines: [], script });
  const routines = routinesIn(page);
  await routines.watch();
  await page.getByRole("link", { name: "Ada" }).click();
  await page.getByRole("link", { name: "Orders" }).last().click();
  await page.getByRole("heading", { name: "Orders" }).waitFor();
  await page.goBack();
  await page.getByLabel("Urgent").click();
  await page.getByLabel("Note").fill("Call");
  await page.keyboard.press("Control+b");
  await page.keyboard.press("Control+s");
  for (const name of ["Next", "Sign"]) await page.frameLocator("#frame").getByText(name).click();
  await routines.finish();
  await routines.save("Note", { Ada: "Who" });
  await routines.run("Note", { Who: "Bo", Note: "Write" });
  expect(await doneIn(page)).toEqual(["1,Call,true", "Sign", "2,Write,true", "Sign"]);
});

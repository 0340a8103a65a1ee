import { expect } from "@playwright/test";
import {
  button,
  choose,
  click,
  doneIn,
  fill,
  openApp,
  press,
  refIn,
  runPlan,
  sendPlan,
  stepsIn,
} from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
import { call, lastResult, resultIn } from "#support/provider/tool-calls";

const FORM = `<label>Amount <input id=amount value=5></label>
  <label>Supplier <select id=supplier><option>None<option>Harbour Mills</select></label>`;

test("shows the plan in the page's words, runs it on Approve, reports what changed, and undoes it", async ({
  chat,
  page,
}) => {
  await openApp(chat, `<h1>Invoice</h1><p>${"Terms apply. ".repeat(20)}</p>${FORM}${button("Save draft")}`);
  const plan = await sendPlan(chat, [
    fill("amount", 80),
    choose("Supplier", "Harbour Mills"),
    { action: "click", ref: 'button "Save draft"', name: "Cancel" },
  ]);
  await expect(stepsIn(chat)).toHaveText([
    /Set “Amount” to “80”/,
    /Choose “Harbour Mills” in “Supplier”/,
    /Click “Save draft”/,
  ]);
  await expect(page.locator("#amount")).toHaveValue("5");
  await chat.expectAccessible();
  await chat.button("Approve").click();

  const result = await plan.result();
  expect(result).toMatch(/^All 3 steps are done.\nWhat changed/);
  expect(result).toContain("Did Save draft");
  expect(result).not.toContain("Terms apply");
  await expect(stepsIn(chat).getByRole("img", { name: "Done", exact: true })).toHaveCount(3);
  await expect(page.locator("[data-sightline=highlight]")).toHaveCount(0);

  const reported = await page.evaluate(() => events.filter(({ type }) => type === "step"));
  expect(reported.filter(({ status }) => status === "done").map(({ index, details }) => [index, details.name])).toEqual(
    [
      [0, "Amount"],
      [1, "Supplier"],
      [2, "Save draft"],
    ],
  );

  await page.locator("#amount").fill("81");
  await chat.button("Undo").click();
  await expect(chat.log).toContainText("One field could not be put back");
  await expect(page.locator("#supplier")).toHaveValue("None");
  await expect(page.locator("#amount")).toHaveValue("81");

  await page.reload();
  await expect(stepsIn(chat).getByRole("img", { name: "Done", exact: true })).toHaveCount(3);
  expect(await doneIn(page)).toEqual(["Save draft"]);
});

test("a bad plan is an error that says what to do, and none of it runs", async ({ chat, page }) => {
  await openApp(chat, button("Save"), { approval: false });
  const save = click("Save");
  for (const [steps, says] of [
    [[save, { action: "submit", name: "Save" }], /Step 2: "submit" is not an action. Use one of click, /],
    [[save, { action: "click", ref: "zz999" }], /Step 2: .*not on the page any more.*read_page/],
    [Array(51).fill(save), /at most 50 steps.*Split it/],
  ]) {
    chat.mock.reply(call("act_on_page", { steps }));
    await chat.exchange("Go", `Sorry ${chat.mock.requests.length}.`);
    expect(lastResult(chat)).toMatch(/^Error \(invalid_arguments\): No step ran/);
    expect(lastResult(chat)).toMatch(says);
  }
  expect(await doneIn(page)).toEqual([]);
});

test("lists the things that fit a name, and stops before Save when a field loses its value", async ({ chat, page }) => {
  const rows = ["Ada", "Grace"].map((name) => `<tr><td>${name}<td>${button("Edit")}`).join("");
  const fields = `<label>City <input id=city></label><label>Country <input oninput="city.value=''"></label>`;
  await openApp(chat, `<table>${rows}</table>${fields}${button("Save")}`, { approval: false });
  const ambiguous = await (await sendPlan(chat, [click("Edit"), click("Save")])).result();
  expect(ambiguous).toMatch(/2 things fit.*\nStep 2 .*did not run\nFits: \[\w+\] button "Edit" in "Ada \| Edit"/);
  const lost = await (await sendPlan(chat, [fill("City", "Oslo"), fill("Country", "Norway"), click("Save")])).result();
  expect(lost).toMatch(/Step 1 .*has lost it since. Fill it after the others.\nStep 2 .*done\nStep 3 .*did not run/);
  expect(await doneIn(page)).toEqual([]);
});

test("fills rows that look alike under one approval, and the app hears of each change once", async ({ chat, page }) => {
  const box = (name) =>
    `<td><input aria-label="${name}" oninput="this.seen=event.isTrusted" onchange="did(this.seen+this.value)">`;
  const row = (at) => `<tr><td>Line${box(`Item ${at}`)}${box(`Count ${at}`)}`;
  await openApp(chat, `<table>${row(1)}${row(2)}</table>`);
  const steps = [fill("Item 1", "A"), fill("Count 1", "1"), fill("Item 2", "B"), fill("Count 2", "2")];
  expect(await runPlan(chat, steps)).toMatch(/^All 4 steps are done/);
  expect(await doneIn(page)).toEqual(["trueA", "true1", "trueB", "true2"]);
});

test("text beside a list is not taken for its value", async ({ chat }) => {
  const list = `<ul id=cities role=listbox hidden onclick="this.hidden=true"><li role=option>Oslo</ul>`;
  const box = `<input role=combobox aria-label=City aria-controls=cities onclick="cities.hidden=false">`;
  await openApp(chat, `<div>${box} Try <b>Oslo</b></div>${list}`);
  expect(await runPlan(chat, [choose("City", "Oslo")])).toMatch(/failed. .*did not take it/);
});

test("a form that the browser refuses to send is a failed step, with the reason", async ({ chat }) => {
  await openApp(chat, "<form><label>Email <input required></label><button>Save</button></form>");
  expect(await runPlan(chat, [click("Save")])).toMatch(/failed. The form was not sent.*\nInvalid: "Email: Please fill/);
});

test("the model learns which steps ran, and nothing of the page, when the person does not share", async ({ chat }) => {
  await openApp(chat, `${FORM}<p>Secret plans</p>`, { consent: true });
  chat.mock.reply(call("act_on_page", { steps: [fill("Amount", "80"), choose("Supplier", "Oak")] }), "Understood.");
  await chat.send("Go");
  await chat.button("Approve").click();
  await chat.button("Don't share").click();
  await expect(chat.log).toContainText("Understood.");
  expect(lastResult(chat)).toMatch(/Step 1 .*done\nStep 2 .*no option with that label.*\nWhat changed is unknown/);
  expect(JSON.stringify(chat.mock.requests)).not.toMatch(/Harbour|Secret plans/);
});

const WAITING = [click("First"), { action: "wait_for", name: "Ready" }, click("Second")];

for (const [how, end, says] of [
  ["Stop", ({ chat }) => chat.button("Stop").click(), /cut short/],
  [
    "the person's click",
    ({ page }) => page.getByRole("heading", { name: "Invoice" }).click(),
    /used the page themselves/,
  ],
  ["a reload", ({ page }) => page.reload(), /cut short/],
]) {
  test(`${how} ends the plan between two steps, and the model is told which ran`, async ({ chat, page }) => {
    await openApp(chat, `<h1>Invoice</h1>${button("First")}${button("Second")}`);
    await sendPlan(chat, WAITING);
    await chat.button("Approve").click();
    await expect(stepsIn(chat).first().getByRole("img", { name: "Done", exact: true })).toBeVisible();
    await expect(page.locator("[data-sightline=highlight]")).toHaveCount(1);
    await end({ chat, page });
    await expect(chat.input).toBeVisible();
    await expect(chat.button("Stop")).toBeHidden();
    await page.evaluate(() => app.append("Ready"));

    // Stop and a reload leave the turn where it is, so its closing reply answers the next message.
    if (how !== "the person's click") {
      expect(chat.mock.requests).toHaveLength(2);
      await chat.send("What happened?");
    }
    await expect(chat.log).toContainText("Finished");
    expect(lastResult(chat)).toMatch(/Step 1 .*done\n.*\nStep 3 .*did not run/);
    expect(lastResult(chat)).toMatch(says);
    expect(await doneIn(page)).toEqual(["First"]);
  });
}

for (const [kind, html] of [
  ["a link", `<a href=# onclick="this.href=nextPage;did('Go')">Go</a>`],
  ["a posted form", `<form method=post onsubmit="this.action=nextPage;did('Go')"><button>Go</button></form>`],
  ["a script", button("Go", "setTimeout(() => location.href = nextPage)")],
]) {
  test(`the plan goes on by itself after ${kind} loads another page`, async ({ chat, page }) => {
    if (kind !== "a link")
      await page.addInitScript(() => Object.defineProperty(window, "navigation", { value: undefined }));
    await openApp(chat, html);
    chat.mock.reply(
      call("act_on_page", { steps: [click("Go"), fill("Note", "First")] }),
      call("act_on_page", { steps: [fill("Note", "Hello")] }),
      "All done.",
    );
    await chat.send("Go on");
    await chat.log.getByRole("checkbox").check();
    await chat.button("Approve").click();
    await expect(page.getByRole("heading", { name: "Second page" })).toBeVisible();
    // The permission for this chat outlives the page, so the second plan does not ask.
    await expect(chat.log).toContainText("All done.");
    expect(resultIn(chat.mock.requests[1])).toMatch(/^All 2 steps are done.\nAnother page has loaded/);
    await expect(page.getByLabel("Note")).toHaveValue("Hello");

    await page.reload();
    await expect(chat.log).toContainText("All done.");
    expect(chat.mock.requests).toHaveLength(3);
    expect(await doneIn(page)).toEqual(["Go"]);
  });
}

test("without storage, a step that would load another page is refused", async ({ chat, page }) => {
  await openApp(chat, `<a href=# onclick="this.href=nextPage">Go</a>`, { unsaved: true });
  expect(await runPlan(chat, [press("Go", "Enter")])).toMatch(/failed. .*this chat is not saved/);
  expect(page.url()).not.toContain("&next");
});

test("a host's tool turns a reference into its element, unless that is off limits", async ({ chat }) => {
  await openApp(chat, `<textarea aria-label=Notes></textarea><p data-copilot-readonly>${button("Pay")}`);
  for (const [pattern, says] of [
    ['textbox "Notes"', /^"?textarea/],
    ['button "Pay"', /^Error.*read-only/],
  ]) {
    chat.mock.reply(call("read_page"), (request) => call("tag_of", { ref: refIn(resultIn(request), pattern) }));
    await chat.exchange("Which?", `Seen ${chat.mock.requests.length}.`);
    expect(lastResult(chat)).toMatch(says);
  }
});

import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";
import { call, lastResult, resultsIn } from "#support/provider/tool-calls";

const withoutReferences = (text) => text.replace(/\[\w+\d\]/g, "[]");
const ring = (page) => page.locator("[data-sightline=highlight]");

/** Points at the element of that name in the results so far, with the name as its caption. */
function pointAt(chat, name, wait = true) {
  return () => {
    const known = resultsIn(chat.mock.requests.at(-1)).join("\n");
    const ref = [...known.matchAll(new RegExp(`\\[(\\w+)\\] \\w+ "${name}"`, "g"))].at(-1)[1];
    return call("point_at", { ref, caption: `Use ${name}`, wait });
  };
}

function open(chat, settings) {
  return chat.visit({ consent: false, ...settings }, { name: "outline-app" });
}

async function ask(chat, ...replies) {
  chat.mock.reply(...replies, "Answered.");
  await chat.send("Show me how");
}

async function answered(chat, requests) {
  await expect.poll(() => chat.mock.requests.length).toBe(requests);
  await expect(chat.log.locator("[data-role=assistant]").last()).toContainText("Answered.");
  await expect(chat.button("Stop")).toBeHidden();
}

test("a walk-through goes on as the person uses each element, and the model gets only what changed", async ({
  page,
  chat,
}) => {
  await open(chat);
  await ask(chat, call("read_page"), pointAt(chat, "New order"), pointAt(chat, "Customer"), pointAt(chat, "Save"));
  await expect(ring(page)).toContainText("Use New order");
  await chat.expectAccessible();
  await page.getByRole("heading", { name: "Orders" }).click();
  await chat.button("New order").click();
  await expect(ring(page)).toContainText("Use Customer");
  await page.getByLabel("Customer").fill("Ada");
  await page.keyboard.press("Tab");
  await expect(ring(page)).toContainText("Use Save");
  await page.keyboard.press("Enter");
  await answered(chat, 5);
  const [, opened, typed, saved] = resultsIn(chat.mock.requests.at(-1)).map(withoutReferences);
  expect(opened.split("\n")).toEqual([
    "The person used the element.",
    "What changed on the page:",
    "No longer shown, with all they held: [] button",
    "After []:",
    "  [] form",
    '    [] textbox "Customer"',
    '    [] button "Save"',
  ]);
  expect(typed).toMatch(/on the page:\nChanged:\n +\[\] textbox "Customer" value="Ada"$/);
  expect(saved).toContain('only for a moment:\n[] text "The order was saved."');
  await expect(ring(page)).toHaveCount(0);
});

/** A reply that the model is still thinking about while the person does something. */
function after(doing, reply) {
  return async () => {
    await doing();
    return reply();
  };
}

test("a walk-through follows a person who is ahead of it", async ({ page, chat }) => {
  await open(chat);
  async function fillAndLeave() {
    await page.getByLabel("Customer").fill("Ada");
    await page.keyboard.press("Tab");
  }
  await ask(
    chat,
    call("read_page"),
    pointAt(chat, "New order"),
    after(fillAndLeave, pointAt(chat, "Customer")),
    after(() => chat.button("Save").click(), pointAt(chat, "Save")),
  );
  await expect(ring(page)).toContainText("Use New order");
  await chat.button("New order").click();
  await answered(chat, 5);
  const [, , typed, saved] = resultsIn(chat.mock.requests.at(-1));
  expect(typed).toMatch(/^The person had already used the element.*value="Ada"/s);
  expect(saved).toMatch(/^The person had already used the element.*"The order was saved."/s);
});

test("an element that went before the first ring is no error, and typing that began early counts", async ({
  page,
  chat,
}) => {
  await open(chat);
  await ask(
    chat,
    call("read_page"),
    after(() => chat.button("New order").click(), pointAt(chat, "New order")),
    after(() => page.getByLabel("Customer").fill("Ada"), pointAt(chat, "Customer")),
  );
  await answered(chat, 4);
  const [, gone, typed] = resultsIn(chat.mock.requests.at(-1));
  expect(gone).toMatch(/^The element is no longer on the page.*textbox "Customer"/s);
  expect(typed).toMatch(/^The person used the element.*value="Ada"/s);
});

test("a press counts for one step, and one that came too early is asked for again", async ({ page, chat }) => {
  await open(chat);
  const [newOrder, exportIt] = [pointAt(chat, "New order"), pointAt(chat, "Export")];
  await ask(chat, call("read_page"), newOrder, newOrder, exportIt, exportIt);
  for (const [requests, name] of ["Export", "New order", "Export", "Export"].entries()) {
    await expect.poll(() => chat.mock.requests.length).toBe(requests + 2);
    await expect(ring(page)).toHaveCount(1);
    await chat.button(name).press("Enter");
  }
  await answered(chat, 6);
  const outcomes = resultsIn(chat.mock.requests.at(-1)).map((text) => text.split(".")[0]);
  expect(outcomes.slice(2)).toEqual(Array(3).fill("The person used the element"));
});

test("the person can leave a walk-through in any way, and nothing more is shared", async ({ page, chat }) => {
  await open(chat);
  const ways = [() => page.keyboard.press("Escape"), () => ring(page).getByRole("button", { name: "Stop" }).click()];
  for (const leave of ways) {
    const before = chat.mock.requests.length;
    await ask(chat, call("read_page"), pointAt(chat, "New order"));
    await expect(ring(page)).toContainText("Use New order");
    await leave();
    await answered(chat, before + 3);
    expect(lastResult(chat)).toBe("The person left the walk-through. Point at nothing more unless they ask.");
  }

  await ask(chat, pointAt(chat, "New order"), "Yes?");
  await expect(ring(page)).toContainText("Use New order");
  await chat.send("Wait, a question");
  await answered(chat, 9);
  expect(lastResult(chat)).toContain("wrote a message");

  chat.mock.reply(pointAt(chat, "New order"));
  await chat.send("Again");
  await expect(ring(page)).toContainText("Use New order");
  await page.locator("[data-sightline-panel]").getByRole("button", { name: "Stop" }).click();
  await expect(ring(page)).toHaveCount(0);
});

test("the model hears when the person goes another way, and what changed needs their consent", async ({
  page,
  chat,
}) => {
  await open(chat, { consent: true });
  await ask(chat, call("read_page"), pointAt(chat, "Next page"));
  await chat.button("Share").click();
  await expect(ring(page)).toContainText("Use Next page");
  await chat.button("New order").click();
  await expect(chat.log).toContainText("Customer");
  await chat.button("Don't share").click();
  await answered(chat, 3);
  expect(lastResult(chat)).toMatch(/^The person used something else.*\nWhat changed is unknown/);
  expect(JSON.stringify(chat.mock.requests.at(-1).body)).not.toContain("Customer");
});

test("the outline is whole when the one that the model last got is on another branch", async ({ page, chat }) => {
  await open(chat);
  await ask(chat, call("read_page"));
  await answered(chat, 2);
  const ref = lastResult(chat).match(/\[(\w+)\] button "New order"/)[1];
  chat.mock.reply(call("point_at", { ref, wait: true }), "Answered.");
  await chat.button("Regenerate").click();
  await expect(ring(page)).toHaveCount(1);
  await chat.button("New order").click();
  await answered(chat, 4);
  expect(lastResult(chat)).toMatch(/Route "\/".*heading "Orders".*textbox "Customer"/s);
});

test("a walk-through goes on by itself after a link has slowly loaded another page", async ({ page, chat }) => {
  // As on iOS.
  await page.addInitScript(() => addEventListener("beforeunload", (event) => event.stopImmediatePropagation()));
  await open(chat);
  await page.route("**/*", async (route) => {
    if (route.request().isNavigationRequest()) await new Promise((resolve) => setTimeout(resolve, 1500));
    await route.fallback();
  });
  await ask(chat, call("read_page"), pointAt(chat, "Next page"), call("read_page"));
  await expect(ring(page)).toContainText("Use Next page");
  await page.getByRole("link", { name: "Next page" }).click();
  await answered(chat, 4);
  const [, used, read] = resultsIn(chat.mock.requests.at(-1));
  expect(used).toContain("Another page has loaded");
  expect(read).toContain('link "Second page"');
});

test("read_page waits for a page that is loading, or says that it still is", async ({ page, chat }) => {
  await open(chat);
  await expect(chat.input).toBeVisible();
  await page.evaluate(() => setView("words"));
  chat.mock.reply(async () => {
    await page.evaluate(() => void setTimeout(() => setView("form"), 1500));
    return call("read_page");
  });
  await ask(chat);
  await answered(chat, 2);
  expect(lastResult(chat)).toContain('textbox "Customer"');
  expect(lastResult(chat)).not.toMatch(/loading/i);

  await page.evaluate(() => setView("spinner"));
  await ask(chat, call("read_page"));
  await answered(chat, 4);
  expect(lastResult(chat)).toContain("The page is still loading.");
});

test("a refused field and a message are reported although they are out of view", async ({ page, chat }) => {
  await open(chat);
  await page.evaluate(() => {
    const far = document.body.appendChild(document.createElement("div"));
    far.innerHTML = `<input aria-label="Town" aria-invalid="true"><p role="alert">Enter a town.</p><p>Small print</p>`;
    far.style.marginTop = "3000px";
  });
  await ask(chat, call("read_page"));
  await answered(chat, 2);
  expect(withoutReferences(lastResult(chat))).toMatch(
    /\nOut of view.*:\n.*"Enter a town."\n\[\] textbox "Town" invalid$/,
  );
});

test("a reference from before a reload, or a part that is no number, is an error that says what to do", async ({
  page,
  chat,
}) => {
  await open(chat);
  await ask(chat, call("read_page"), call("read_page", { part: "next" }));
  await answered(chat, 3);
  expect(lastResult(chat)).toContain('The part is a number from 1 up, not "next".');
  await page.reload();
  await ask(chat, pointAt(chat, "Export"));
  await answered(chat, 5);
  expect(lastResult(chat)).toContain("Call read_page again");
});

for (const [name, viewport, sidebar] of [
  ["on a phone", { width: 360, height: 640 }, false],
  ["beside a sidebar", { width: 1280, height: 800 }, true],
]) {
  test.describe(name, () => {
    test.use({ viewport, hasTouch: true });
    test("what is ringed stays in reach until it is tapped", async ({ page, chat }) => {
      await open(chat, { sidebar });
      await ask(chat, call("read_page"), pointAt(chat, "Export"));
      await expect(ring(page).getByText("Use Export")).toBeVisible();
      await chat.button("Export").tap();
      await answered(chat, 3);
      expect(lastResult(chat)).toContain('text "Exported."');
      await expect(page.locator("[data-sightline-aside]")).toHaveCount(0);
    });
  });
}

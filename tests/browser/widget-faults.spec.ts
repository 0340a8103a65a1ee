import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";

const errorsOf = (page) => page.evaluate(() => errors);

test("a tool that cannot be offered is named to onError, and the rest works", async ({ page, chat }) => {
  await chat.visit({ faulty: true });
  await expect.poll(() => errorsOf(page)).toEqual([expect.stringContaining('"list_all"')]);
  await chat.exchange("Hi", "Hello");
  expect(chat.mock.requests[0].tools).toContain("refund_order");
  expect(chat.mock.requests[0].tools).not.toContain("list_all");
});

test("a message that cannot be drawn becomes a notice, and the chat and the page go on", async ({ page, chat }) => {
  await chat.visit({ faulty: true });
  chat.mock.reply("Still here");
  await chat.send("Boom");
  await expect(chat.log.getByRole("alert")).toContainText("could not be shown");
  await expect(chat.log).toContainText("Still here");
  await expect(page.getByRole("heading", { name: "Orders" })).toBeVisible();
  expect((await errorsOf(page)).filter((message) => message.includes("It broke."))).toHaveLength(1);
  await page.evaluate(() => {
    window.mended = true;
  });
  await chat.button("Retry").click();
  await expect(chat.log).toContainText("Boom");
});

test("a closed popup fetches its chat unasked, and offers Retry if that failed", async ({ page, chat }) => {
  await page.route(/assets\/panel-body-/, (route) => route.abort());
  await chat.visit({ defaultOpen: false });
  await expect.poll(() => errorsOf(page)).toContainEqual(expect.stringContaining("could not be loaded"));
  await chat.button("Open assistant").click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.unrouteAll();
  await chat.button("Retry").click();
  await chat.exchange("Hi", "Hello");
});

test("a tool whose code could not be fetched runs once after Retry", async ({ page, chat }) => {
  await page.route(/assets\/client-call-/, (route) => route.abort());
  await chat.visit();
  chat.mock.reply({ toolCalls: [{ name: "refund_order", args: { order: 7, note: "Damaged" } }] }, "Refunded.");
  await chat.send("Refund it");
  await expect(chat.button("Retry")).toBeVisible();
  await page.screenshot({ path: "/tmp/weight-fail.png" });
  await page.unrouteAll();
  await chat.button("Retry").click();
  await chat.button("Approve").click();
  await expect(chat.log).toContainText("Refunded.");
  await expect(page.locator("[data-tool]")).toHaveAttribute("data-status", "done");
});

/** As Chrome's translator does: each text node gives way to two <font> elements. Capitals stand for the translation. */
function translate(how) {
  const walker = document.createTreeWalker(document.querySelector(".sl-root"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => each.data.trim() && !each.parentElement.closest("font, textarea"))) {
    const font = document.createElement("font");
    font.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
    if (how === "replace") text.replaceWith(font);
    else {
      text.before(font);
      text.remove();
    }
  }
}

for (const how of ["replace", "insert and remove"]) {
  test(`the whole reply shows under a translator that uses ${how}`, async ({ page, chat }) => {
    await chat.visit();
    const live = chat.mock.stream();
    await chat.send("Links");
    const pieces = [
      "See **these** pages",
      " now:\n\n- first [one",
      "](https://a.test) and mor",
      "e *words",
      "* here\n- second [two",
    ];
    const reply = chat.log.locator("[data-role=assistant]");
    for (const piece of pieces) {
      live.text(piece);
      await expect(reply).toContainText(piece.match(/\w+(?=\W*$)/)[0], { ignoreCase: true });
      await page.evaluate(translate, how);
    }
    live.text("](https://b.test) ends it.");
    live.finish();
    await expect(reply.locator("p, li")).toHaveText(
      ["See these pages now:", "first one and more words here", "second two ends it."],
      { ignoreCase: true },
    );
    await expect(reply).toContainText("THESE");
    expect(await errorsOf(page)).toEqual([]);
  });
}

test("Copy works without the clipboard API, which a page on plain http lacks", async ({ page, chat }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await chat.visit();
  await chat.exchange("Hi", "Take this");
  await chat.button("Copy").last().click();
  await expect(chat.button("Copied")).toBeVisible();
  await chat.input.press("ControlOrMeta+v");
  await expect(chat.input).toHaveValue("Take this");
});

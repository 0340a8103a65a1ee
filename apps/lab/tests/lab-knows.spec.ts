import { ask, button, choose, expect, expectAnswer, lastReply, openChat, test, violations } from "./lab.js";

test("knows the app's pages, its help and the date", async ({ page }) => {
  await openChat(page, "/?form=sidebar");
  await ask(page, "Where is the currency setting?");
  await expectAnswer(page, "You will find it under Settings");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Orders");
  await lastReply(page).getByRole("link", { name: "Settings" }).click();
  await choose(page, "Invoice currency", "Euro");

  await ask(page, "Can I refnud part of an order?");
  await expectAnswer(page, "A refund is always for the whole amount");
  await expect(page.getByRole("log").locator("li a[href='/help#refunds']")).toBeVisible();
  expect(await violations(page)).toEqual([]);

  await ask(page, "/overdue");
  // A field of this page was changed, so leaving it needs a yes.
  await button(page, "Approve").click();
  await button(page, "Share").click();
  await expectAnswer(page, /Overdue: #2002 \(.*\) and #2001 /);
  await expect(page.getByRole("table", { name: "Open invoices" })).toContainText("€");
});

test("has mentions, dictation and languages, and keeps the newsletter", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.mediaDevices.getUserMedia = async () => {
      const audio = new AudioContext();
      const [tone, output] = [audio.createOscillator(), audio.createMediaStreamDestination()];
      tone.connect(output);
      tone.start();
      return output.stream;
    };
  });
  await openChat(page, "/news?form=sidebar");
  await page.getByLabel("Offer").fill("Free cups");
  await page.getByRole("link", { name: "Help" }).click();
  await page.getByRole("link", { name: "News" }).click();
  await expect(page.getByLabel("Offer")).toHaveValue("Free cups");

  const input = page.getByRole("textbox", { name: "Message" });
  await input.pressSequentially("@1003");
  await page.getByRole("option", { name: /Order 1003/ }).click();
  await button(page, "Send").click();
  await expectAnswer(page, "Order 1003 is from");

  await button(page, "Dictate").click();
  await expect(page.getByText("0:01")).toBeVisible();
  await button(page, "Finish dictation").click();
  await expect(input).toHaveValue(/The demo got \d+ kB/);

  await choose(page, "Language", "Deutsch");
  await expect(button(page, "Senden")).toBeVisible();
});

import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";

test("a summary and a cut text are marked, also after a reload", async ({ page, chat }, info) => {
  await chat.visit();
  await chat.exchange("My order is 1042.", "Order 1042 is on its way.");
  chat.mock.reply({ text: "It arrives on Friday.", usage: { inputTokens: 120_000 } });
  await chat.send("When does it arrive?");
  await expect(chat.log).toContainText("Friday");
  chat.mock.reply("The person asked about order 1042, which is on its way.");
  await chat.exchange("Thank you.", "You are welcome.");
  chat.mock.reply("Read.");
  await page.locator("input[type=file]").setInputFiles({
    name: "orders.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("1042,shipped\n".repeat(50_000)),
  });
  await expect(chat.button("Remove orders.csv")).toBeVisible();
  await chat.send("And these?");
  await expect(chat.log).toContainText("Read.");
  await expect(chat.button("Stop")).toBeHidden();

  await page.reload();
  await chat.log.getByText("Earlier messages were summarised").click();
  await expect(chat.log).toContainText("The person asked about order 1042");
  await expect(chat.log).toContainText("the assistant sees only its start and end");
  await page.screenshot({ path: info.outputPath("marks.png") });
  await chat.expectAccessible();
  await chat.button("Bring back").click();
  await expect(chat.button("Remove Left-out text.txt")).toBeVisible();
});

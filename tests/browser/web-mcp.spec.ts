import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";
import config from "../../playwright.config.js";

const { launchOptions } = config.use;
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--enable-features=WebMCP"] } });

test("the browser's agent gets the named tools, with validation and approval", async ({ page, chat }) => {
  await chat.visit({}, { name: "views-app" });
  const offered = () =>
    page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());
  const execute = (name, args) =>
    page.evaluate(
      async ([name, args]) => {
        const tool = (await document.modelContext.getTools()).find((one) => one.name === name);
        window.withdrawal = new AbortController();
        return document.modelContext.executeTool(tool, args, window.withdrawal).then(JSON.parse, (error) => error.name);
      },
      [name, args],
    );

  await expect.poll(offered).toEqual(["cancel_order", "open_order", "read_note"]);
  const refused = await page.evaluate(() => errors.map((message) => /"(\w+)"/.exec(message)[1]));
  expect(new Set(refused)).toEqual(new Set(["delete_order", "read_page", "act_on_page"]));

  expect(await Promise.all([1, 2].map((id) => execute("open_order", { id })))).toEqual([{ id: 1 }, { id: 2 }]);
  expect(await execute("open_order", { id: "one" })).toEqual({ error: expect.stringContaining("id: Invalid input") });

  expect(await execute("read_note", {})).toEqual({ share: false });

  const denied = execute("cancel_order", { id: 3 });
  await chat.button("Deny").click();
  expect(await denied).toHaveProperty("error");
  const withdrawn = execute("cancel_order", { id: 4 });
  await expect(chat.button("Approve")).toBeVisible();
  await page.evaluate(() => window.withdrawal.abort());
  expect(await withdrawn).toBe("AbortError");
  await expect(chat.button("Approve")).toBeHidden();
  const approved = execute("cancel_order", { id: 5 });
  await chat.button("Approve").click();
  expect(await approved).toEqual({ id: 5 });
  expect(chat.mock.requests).toEqual([]);

  // What the person is being asked by their own chat is not pushed aside.
  chat.mock.reply({ toolCalls: [{ name: "delete_order", args: { id: 6 } }] });
  await chat.send("Delete 6");
  await expect(chat.button("Approve")).toBeVisible();
  expect(await execute("open_order", { id: 7 })).toEqual({ error: expect.stringContaining("busy") });
  await expect(chat.button("Approve")).toBeVisible();
  expect(await page.evaluate(() => ran.join(" "))).toBe("open,1 open,2 cancel,5");

  await chat.button("Leave").click();
  await expect.poll(offered).toEqual([]);
});

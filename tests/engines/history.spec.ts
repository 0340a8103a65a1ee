import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { call } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";
import { test } from "./support/chat.js";

for (const onServer of [false, true]) {
  test.describe(onServer ? "server storage" : "browser storage", () => {
    let database;
    const visit = (chat) => chat.visit({ onServer }, database && postgresStorage(database.db));
    test.beforeAll(async () => {
      if (onServer) database = await openDatabase();
    });
    test.afterAll(() => database?.close());

    test("a chat, its picture and a waiting approval outlive a reload", async ({ engine, chat }) => {
      await visit(chat);
      await chat.send("Look", call("capture_screenshot"), "Seen.");
      await chat.press("Share");
      await chat.answered("Seen.");
      const { images } = chat.mock.requests.at(-1);
      expect(images).toHaveLength(1);
      await chat.send("Refund it", call("refund", { order: 7 }), "All done.");
      await engine.reach("button", "Approve");

      await engine.reload();
      await chat.shows("Seen.");
      await engine.reach("[role=log] img");
      const isPictureWhole = () => document.querySelector("[role=log] img").naturalWidth === innerWidth;
      await expect.poll(() => engine.run(isPictureWhole)).toBe(true);
      await chat.press("Approve");
      await chat.answered("All done.");
      expect(chat.mock.requests.at(-1).images).toEqual(images);

      await engine.reload();
      await chat.shows("All done.");
      expect(await engine.run(() => refunds())).toEqual([7]);
      expect(chat.mock.requests).toHaveLength(4);
    });

    test("a second tab follows a reply, and an approval there counts for both", async ({ engine, chat }) => {
      const url = await visit(chat);
      const first = await engine.currentTab();
      await chat.send("Hello", "Welcome.");
      await chat.answered("Welcome.");
      const live = chat.mock.stream();
      await chat.send("Refund it");
      live.text("One moment");
      await chat.shows("One moment");

      const second = await engine.openTab(url);
      await chat.shows("Welcome.");
      live.text(", please.");
      live.toolCall({ name: "refund", args: { order: 7 } });
      live.finish();
      await chat.shows("One moment, please.");
      chat.mock.reply("All done.");
      await chat.press("Approve");
      await chat.answered("All done.");

      const refunds = [];
      for (const tab of [first, second]) {
        await engine.switchTo(tab);
        await chat.answered("All done.");
        expect(await chat.log()).not.toMatch(/Approve(?!d)/);
        refunds.push(...(await engine.run(() => window.refunds())));
      }
      expect(refunds).toEqual([7]);
      expect(chat.mock.requests).toHaveLength(3);
    });
  });
}

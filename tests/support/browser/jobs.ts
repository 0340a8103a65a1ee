import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { call, lastResult } from "../provider/tool-calls.js";

export const goTo = (value) => ({ action: "go_to", value });

/** Has the model send this call at once. `result` waits for the turn to end, and gives what the model was told. */
export async function sendJob(chat, args) {
  const reply = `Finished ${chat.mock.requests.length}.`;
  chat.mock.reply(call("act_on_page", args), reply);
  await chat.send("Do it");
  return {
    async result(timeout = 60_000) {
      await expect(chat.log.getByText(reply)).toBeVisible({ timeout });
      await expect(chat.button("Stop")).toHaveCount(0);
      return lastResult(chat);
    },
  };
}

/** The text of the file that the last card saves. */
export async function savedCsv(page) {
  const save = page.getByRole("button", { name: "Save as CSV" }).last();
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  return readFileSync(await download.path(), "utf8");
}

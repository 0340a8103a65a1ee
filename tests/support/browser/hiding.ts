import { expect } from "@playwright/test";
import { call } from "../provider/tool-calls.js";
import { drag } from "./page-chat.js";

/** Draws a black box on the open picture, over the place of this element on the page. */
export async function blackOut(locator) {
  const page = locator.page();
  const { x, y, width, height } = await locator.boundingBox();
  await drag(page.getByRole("application"), [x + width, y + height], [x, y], page.viewportSize().width);
}

/**
 * Lets the model call one tool. If a card comes, `answer` gets its warning, if any, and gives the button to press.
 * Resolves with that warning.
 */
export async function look(chat, toolCall, answer = () => "Allow for this chat") {
  const reply = `Reply ${chat.mock.requests.length}.`;
  const [card, end] = [chat.log.locator(".sl-consent"), chat.log.getByText(reply)];
  chat.mock.reply(toolCall, reply);
  await chat.send("Look");
  await expect(card.or(end)).toBeVisible();
  const [warning] = await card.locator(".sl-consent-warning").allTextContents();
  if (await card.isVisible()) await chat.button(await answer(warning, card)).click();
  await expect(end).toBeVisible();
  await expect(chat.button("Stop")).toBeHidden();
  return warning;
}

/** Blacks out these elements in a screenshot, and allows the chat. */
export function hideInPicture(chat, ...locators) {
  return look(chat, call("capture_screenshot"), async () => {
    for (const locator of locators) await blackOut(locator);
    return "Allow for this chat";
  });
}

/** All that the page's origin has stored, as one text. */
export function everythingStored(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const stored = [{ ...localStorage }, { ...sessionStorage, ledger: undefined }];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        stored.push(await result(database.transaction(store).objectStore(store).getAll()));
      }
      database.close();
    }
    return JSON.stringify(stored);
  });
}

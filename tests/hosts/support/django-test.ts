import { test as base } from "#support/browser/widget";
import { serveDjangoAdmin } from "./django-site.js";

/** `admin` is Django's admin with the embed. `test.use({ django: { language, delay } })` sets it up otherwise. */
export const test = base.extend({
  django: [{}, { option: true }],
  // Tall enough for the whole form of an invoice, since the outline lists what is in view.
  viewport: { width: 1280, height: 1300 },
  admin: async ({ chat, django, page }, use) => {
    const site = await serveDjangoAdmin(chat.mock, django);
    // The embed always asks before it tells the model about the page.
    await page.addLocatorHandler(chat.button("Share"), (share) => share.click(), { noWaitAfter: true });
    await use({
      ...site,
      /** Opens a page under /admin/shop/, and the chat. */
      async open(path) {
        await page.goto(`${site.url}/admin/shop/${path}`);
        await chat.button("Open assistant").click();
      },
    });
    await site.close();
  },
});

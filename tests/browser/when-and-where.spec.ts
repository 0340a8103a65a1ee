import { expect } from "@playwright/test";
import { openApp } from "../support/browser/page-actions.js";
import { test } from "../support/browser/widget.js";
import { call } from "../support/provider/tool-calls.js";

test.use({ timezoneId: "Pacific/Auckland", locale: "en-NZ" });

test("the route and title are told, masked, only once the page may be shared", async ({ page, chat }) => {
  await openApp(chat, "<h1>Record</h1><p data-copilot-mask>Ada Lovelace, 12 High Street</p>", { consent: true });
  const move = (path, title) =>
    page.evaluate(
      ([path, title]) => {
        history.pushState(null, "", path);
        document.title = title;
      },
      [path, title],
    );
  const sent = () => chat.mock.requests.at(-1).texts.join("\n");
  await move("/patients/ada-lovelace?token=abc123", "Edit Ada Lovelace – Clinic");
  await chat.exchange("Hi", "Hello");
  expect(sent()).toMatch(/Today: \w+day \d{4}-\d\d-\d\d, time zone Pacific\/Auckland, language en-NZ/);
  expect(sent()).not.toMatch(/patients|Clinic/);

  chat.mock.reply(call("read_page"), "Once", call("read_page"), "Always");
  await chat.send("Look");
  await chat.button("Share").click();
  await expect(chat.log).toContainText("Once");
  expect(sent()).not.toContain("Clinic");
  await chat.send("Look again");
  await chat.button("Allow for this chat").click();
  await expect(chat.log).toContainText("Always");
  expect(sent()).toContain('Open page: /patients/… "Edit [masked] [masked] – Clinic"');

  await move("/rota", "Rota – Clinic");
  await chat.exchange("And here?", "The rota");
  expect(sent()).toContain('Open page: /rota "Rota – Clinic"');
  expect(sent()).not.toMatch(/\bada\b|lovelace|abc123/i);
});

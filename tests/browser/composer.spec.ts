import { mkdirSync } from "node:fs";
import { createOpenAI } from "@ai-sdk/openai";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { servePage } from "#support/browser/site";
import { fixture } from "#support/data/office";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { findChromium } from "../../scripts/chromium.mjs";

const CSP = "default-src 'self'; img-src 'self' blob: data:; worker-src 'self' blob:";

const test = base.extend({
  voice: [true, { option: true }],
  chat: async ({ page, voice }, use, info) => {
    const mock = createMockProvider();
    const heard = { recordings: [], answers: [] };
    const fetch = async (_, { body }) => {
      heard.recordings.push(body.get("file"));
      const text = heard.answers.shift();
      return text === undefined ? new Response("{}", { status: 500 }) : Response.json({ text });
    };
    const { runtime } = mockRuntime({
      mock,
      transcription: voice
        ? createOpenAI({ baseURL: mock.baseURL, apiKey: "test", fetch }).transcription("whisper-1")
        : undefined,
      onError() {},
    });
    const site = await servePage("composer", { api: runtime.fetch, headers: { "content-security-policy": CSP } });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && problems.push(message.text()));
    await page.addInitScript(() => {
      const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = async (wanted) => (window.microphone = await ask(wanted));
    });
    await page.goto(site.url);
    await page.getByRole("textbox", { name: "Message" }).waitFor();
    await use({
      mock,
      heard,
      url: site.url,
      input: page.getByRole("textbox", { name: "Message" }),
      button: (name) => page.getByRole("button", { name, exact: true }),
      microphoneIsOn: () => page.evaluate(() => microphone.active),
      async expectAccessible(name) {
        await page.emulateMedia({ reducedMotion: "reduce" });
        await page.screenshot({ path: info.outputPath(`${name}.png`) });
        const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
        expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      },
    });
    site.close();
    expect(problems).toEqual([]);
  },
});

test.use({
  viewport: { width: 900, height: 720 },
  permissions: ["microphone"],
  launchOptions: {
    // The headless shell has no microphone.
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-quic", "--use-fake-device-for-media-stream"],
  },
});

async function speak(page, chat) {
  await chat.button("Dictate").click();
  await expect(page.getByRole("timer")).toHaveText(/0:0[1-9] \/ 2:00/);
}

test("dictation goes into the box, and can be tried again after a failure", async ({ page, chat }) => {
  await chat.input.fill("Please");
  await speak(page, chat);
  await chat.expectAccessible("recording");
  await chat.button("Finish dictation").click();
  await expect(page.getByRole("alert")).toContainText("could not be turned into text");
  expect(await chat.microphoneIsOn()).toBe(false);
  chat.heard.answers.push("list late orders");
  await chat.button("Retry").click();
  await expect(chat.input).toHaveValue("Please list late orders");
  await expect(chat.input).toBeFocused();
  const webmHeader = Buffer.from(await chat.heard.recordings[1].slice(0, 4).arrayBuffer());
  expect(webmHeader.toString("hex")).toBe("1a45dfa3");
  expect(chat.mock.requests).toEqual([]);
});

test("Escape drops a recording, and closing or leaving the chat puts it in the draft that it began in", async ({
  page,
  chat,
}) => {
  await speak(page, chat);
  await page.keyboard.press("Escape");
  await expect(chat.input).toBeFocused();
  await expect.poll(chat.microphoneIsOn).toBe(false);
  expect(chat.heard.recordings).toEqual([]);

  chat.heard.answers.push("Late orders", "and unpaid ones");
  await speak(page, chat);
  await chat.button("Close").click();
  await expect.poll(chat.microphoneIsOn).toBe(false);
  await expect.poll(() => chat.heard.recordings.length).toBe(1);
  await chat.button("Open assistant").click();
  await expect(chat.input).toHaveValue("Late orders");

  chat.mock.reply("Two");
  await chat.input.press("Enter");
  await expect(page.getByRole("log")).toContainText("Two");
  await speak(page, chat);
  await chat.button("New chat").click();
  await expect.poll(chat.microphoneIsOn).toBe(false);
  await expect(page.locator(".sl-dictation")).toHaveAttribute("data-phase", "idle");
  await expect(chat.input).toHaveValue("");
  await chat.button("Chat history").click();
  await page.getByRole("button", { name: /^Late orders/ }).click();
  await expect(chat.input).toHaveValue("and unpaid ones");
});

test("a sentence in a table of six columns is wide enough to read", async ({ page, chat }) => {
  const sentence = "The pallet was held at the port because its papers were missing";
  chat.mock.reply(
    `|Order|Client|Note|Date|Total|Status|\n|-|-|-|-|-|-|\n|1042|Harbour|${sentence}|Monday|1,204.50|Shipped|`,
  );
  await chat.input.fill("Late?");
  await chat.input.press("Enter");
  expect((await page.getByRole("cell", { name: sentence }).boundingBox()).width).toBeGreaterThan(170);
  await chat.expectAccessible("table");
});

test("a recording ends by itself at its limit", async ({ page, chat }) => {
  chat.heard.answers.push("A long story");
  await speak(page, chat);
  await page.clock.setFixedTime(Date.now() + 120_000);
  await expect(chat.input).toHaveValue("A long story");
});

test.describe(() => {
  test.use({ permissions: [] });
  test("a refused microphone is explained", async ({ page, chat }) => {
    await chat.button("Dictate").click();
    await expect(page.getByRole("alert")).toContainText("Allow it for this site");
  });
});

test("a mention is typed with an IME, outlives a reload, and so does a rating", async ({ page, chat }) => {
  await chat.input.click();
  await page.keyboard.type("@");
  await expect(page.getByRole("option")).toHaveCount(3);
  await chat.expectAccessible("mentions");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "山田", selectionStart: 2, selectionEnd: 2 });
  await expect(page.getByRole("option")).toHaveCount(1);
  await page.getByRole("option").click();
  await page.keyboard.type("owes?");
  await expect(chat.input).toHaveValue("@山田商事 owes?");

  await page.reload();
  await expect(chat.button("Remove @山田商事")).toBeVisible();
  chat.mock.reply("Nothing");
  await chat.input.press("Enter");
  await chat.button("Good reply").click();
  expect(chat.mock.requests[0].texts.join()).toContain("Pays in yen");
  await page.reload();
  await expect(chat.button("Good reply")).toHaveAttribute("aria-pressed", "true");
});

test.describe(() => {
  test.use({ voice: false });
  test("selected text is quoted without what is masked or hidden", async ({ page, chat }) => {
    await chat.input.fill("Check this");
    await page.locator("h1").click();
    await page.locator("main").selectText();
    await expect(chat.button("Quote the selected text")).toBeVisible();
    await chat.input.click();
    await chat.expectAccessible("quote");
    await chat.button("Quote the selected text").click();
    await expect(chat.input).toHaveValue(
      "Check this\n\n> Orders\n> Ship to Ada [masked] by Friday.\n> Card | [masked]\n\n",
    );
    // This Runtime has no transcription model.
    await expect(chat.button("Dictate")).toHaveCount(0);
  });
});

test("Excel's CSV, a workbook and a document are read under our CSP, and all are in view", async ({ page, chat }) => {
  const files = {
    "prices.csv": Buffer.from("item,price\r\nCaf\xe9 cr\xe8me,\x804.50\r\n", "latin1"),
    "shares.xlsx": fixture("libreoffice.xlsx"),
    "letter.docx": fixture("libreoffice.docx"),
    "notes.txt": "Plain",
    "empty.txt": "",
  };
  await page
    .locator("input[type=file]")
    .setInputFiles(
      Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) })),
    );
  await expect(page.getByRole("alert")).toContainText("empty.txt was not attached. It is empty.");
  await expect(chat.input).toBeFocused();
  for (const name of ["prices.csv", "notes.txt"])
    await expect(chat.button(`Remove ${name}`)).toBeInViewport({ ratio: 0.9 });
  await chat.expectAccessible("files");
  chat.mock.reply("Read");
  await chat.input.press("Enter");
  await expect(page.getByRole("log")).toContainText("Read");
  expect(chat.mock.requests[0].texts.join()).toMatch(/Café crème,€4\.50.*12\.5%.*Signed by Ada/s);
});

test("a dropped folder, and a file while offline, get a plain cause", async ({ page, chat, context }, info) => {
  await context.setOffline(true);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("a") });
  await expect(page.getByRole("alert")).toContainText(/connection/);
  await expect(page.getByRole("alert")).not.toContainText(/import|fetch/i);
  await chat.button("Dismiss").click();
  await expect(chat.input).toBeFocused();
  await context.setOffline(false);

  const folder = info.outputPath("invoices");
  mkdirSync(folder, { recursive: true });
  const { x, y } = await chat.input.boundingBox();
  const devtools = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: x + 9,
      y: y + 9,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(page.getByRole("alert")).toContainText("invoices was not attached. It is a folder");
});

for (const [language, steps, approve] of [
  ["de", "3 Schritte", "Genehmigen"],
  ["ar", "3 خطوات", "موافقة"],
]) {
  test(`folded steps and an approval are accessible in ${language}, on a phone`, async ({ page, chat }) => {
    await page.setViewportSize({ width: 360, height: 720 });
    await page.goto(`${chat.url}/?language=${language}`);
    const refund = (args) => ({ name: "refund", args });
    const lines = [
      { item: "Green tea", quantity: 2 },
      { item: "Mug", quantity: 1 },
    ];
    chat.mock.reply(
      { toolCalls: [1, 2, 3].map((orderId) => refund({ orderId })) },
      { text: "One more.", toolCalls: [refund({ orderId: 1042, notifyCustomer: true, lines })] },
    );
    await page.getByRole("button", { name: "Which orders are late?" }).click();
    await expect(chat.button(approve)).toBeVisible();
    await expect(page.getByRole("button", { name: steps })).toHaveAttribute("aria-expanded", "false");
    await expect(page.getByRole("log")).toHaveCSS("direction", language === "ar" ? "rtl" : "ltr");
    await chat.expectAccessible(language);
  });
}

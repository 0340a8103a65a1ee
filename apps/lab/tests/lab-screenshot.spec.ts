import { readdir } from "node:fs/promises";
import { PNG } from "pngjs";
import {
  ask,
  button,
  choose,
  expect,
  expectAnswer,
  lastReply,
  lastRequest,
  openChat,
  openDevtools,
  pixelAt,
  sentRequests,
  test,
} from "./lab.js";

const TRANSPORTS = [
  { label: "OpenAI Responses", api: "responses", native: true },
  { label: "Anthropic", api: "anthropic", native: true },
  { label: "Chat Completions", api: "chat", native: false },
  { label: "Gemini", api: "gemini", native: false },
];

const callsIn = ({ messages }) => messages.flatMap(({ parts }) => parts).filter(({ type }) => type === "tool-call");

async function shareScreen(page) {
  await ask(page, "What is on my screen?");
  await button(page, "Share").click();
}

async function expectPicture(page) {
  await expect(page.getByRole("log").locator("[data-tool=capture_screenshot] img")).toHaveJSProperty(
    "naturalWidth",
    1280,
  );
}

for (const { label, api, native } of TRANSPORTS) {
  test(`${label}: sees the page, and replays the same picture after a reload`, async ({ page }) => {
    await openChat(page);
    await expect(page.getByText("Scripted demo, not a real model")).toBeVisible();
    await choose(page, "Transport", label);
    await shareScreen(page);
    await expectAnswer(page, "mostly white");
    await expect(lastReply(page)).toContainText("1280 × 800");

    const first = await lastRequest(page);
    const [call] = callsIn(first);
    expect(first.api).toBe(api);
    expect(first.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", ...(native ? [] : ["user"])]);
    expect(first.images).toHaveLength(1);
    expect(first.images[0]).toMatchObject(
      native ? { location: "tool-result", toolCallId: call.id } : { location: "user" },
    );
    expect(first.raw.split(first.images[0].data)).toHaveLength(2);
    if (!native) expect(first.messages.at(-1).text).toContain(`capture_screenshot, call ${call.id}`);

    const figure = (await openDevtools(page, "Requests")).getByRole("figure");
    await expect(figure).toContainText(native ? "Inside the tool result" : "In a user turn");
    await expect(figure.getByRole("img")).toHaveAttribute(
      "src",
      `data:${first.images[0].mediaType};base64,${first.images[0].data}`,
    );

    const [newest] = await sentRequests(page);
    await openChat(page, page.url());
    await choose(page, "Theme", "Dark");
    await expectAnswer(page, "mostly white");
    await expectPicture(page);
    await expect(button(page, "Share")).toBeHidden();
    expect((await sentRequests(page))[0]).toEqual(newest);

    // The page is dark by now, so only the saved picture can give this answer.
    await ask(page, "Describe that picture again");
    await expect(page.getByRole("log").getByText("mostly white")).toHaveCount(2);
    await expectAnswer(page, "mostly white");
    const followUp = await lastRequest(page);
    expect(followUp.images).toEqual(first.images);
    expect(callsIn(followUp)).toEqual([call]);

    await shareScreen(page);
    await expectAnswer(page, "mostly black");
  });
}

test("the card number is neither in the picture nor in the outline", async ({ page }) => {
  await openChat(page);
  const field = page.getByLabel("Card number");
  await expect(field).toHaveValue("4242 4242 4242 4242");
  await shareScreen(page);
  await expectAnswer(page, "mostly white");
  const { x, y, height } = await field.boundingBox();
  const [image] = (await lastRequest(page)).images;
  for (let across = 12; across < 150; across += 9) {
    for (const channel of await pixelAt(page, image, x + across, y + height / 2)) {
      expect(Math.abs(channel - 128)).toBeLessThan(12);
    }
  }

  await ask(page, "Read my card number");
  await button(page, "Share").click();
  await expectAnswer(page, "1 field reached me with the content masked: Card number.");
  expect((await lastRequest(page)).texts.join()).not.toContain("4242 4242");
});

test("a refused screenshot is not sent, and the demo claims to see nothing", async ({ page }) => {
  await openChat(page);
  await ask(page, "What is on my screen?");
  await button(page, "Don't share").click();
  await expectAnswer(page, "chose not to share");
  expect((await lastRequest(page)).images).toEqual([]);
});

test("a tool's own image reaches Responses, and Chat Completions offers to go on without it", async ({ page }) => {
  await openChat(page);
  await ask(page, "Draw revenue by status");
  await expectAnswer(page, "640 × 320 PNG inside the tool result");

  await button(page, "New chat").click();
  await choose(page, "Transport", "Chat Completions");
  await ask(page, "Draw revenue by status");
  await button(page, "Continue without images").click();
  await expectAnswer(page, "No picture reached me");
});

test("an attached picture is decoded", async ({ page }) => {
  const png = new PNG({ width: 30, height: 20 });
  png.data.fill(Uint8Array.of(250, 220, 0, 255));
  await openChat(page);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG.sync.write(png) });
  await expect(page.getByRole("dialog").getByRole("img", { name: "a.png" })).toBeVisible();
  await ask(page, "And this?");
  await expectAnswer(page, "30 × 20 PNG in a user turn. It is mostly yellow");
});

test("with server storage, another browser finds the chat and replays its picture", async ({ page, browser, lab }) => {
  await openChat(page);
  expect(await readdir(lab.dataDir)).toEqual([]);
  await choose(page, "Storage", "Server");
  await page.request.get("/api/stored-copilot/threads", { timeout: 90_000 });
  await shareScreen(page);
  await expectAnswer(page, "mostly white");
  const first = await lastRequest(page);
  expect(await readdir(lab.dataDir)).toHaveLength(1);

  const other = await browser.newPage();
  await openChat(other, "/?storage=server");
  await button(other, "Chat history").click();
  await other.getByRole("button", { name: /^What is on my screen/ }).click();
  await expectPicture(other);
  await ask(other, "Describe that picture again");
  await expect(other.getByRole("log").getByText("mostly white")).toHaveCount(2);
  expect((await lastRequest(other)).images).toEqual(first.images);
  await other.close();
});

for (const { label } of TRANSPORTS.slice(0, 2)) {
  test(`${label}: passes the blue image test on pixels alone`, async ({ page }) => {
    await page.goto("/");
    await button(page, "Blue image test").click();
    const trial = page.getByRole("region", { name: label });
    await button(trial, "Run").click();
    await expect(trial).toContainText("Passed A 128 × 128 PNG, mostly blue.");
  });
}

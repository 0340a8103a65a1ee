import { expect } from "@playwright/test";
import { isUncovered, test } from "#support/browser/widget";

const LIBRARIES = [
  "native",
  "radix",
  "mui",
  "mui-drawer",
  "mui-bare",
  "antd",
  "headless",
  "aria",
  "bootstrap",
  "shoelace",
];
const visit = (chat, settings) => chat.visit(settings, { name: "../../hosts/pages/modals", csp: null });
const field = (page, title) => page.locator(`input[aria-label="${title} name"]`);
const scrollOf = (chat) => chat.log.evaluate((log) => Math.round(log.scrollTop));

/** By pointer and keyboard, as `fill` would get past a focus trap that stops a person. */
async function type(page, box, text) {
  await box.click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
}

async function openModal(page, chat, title, value) {
  await chat.button(`Open ${title}`).click();
  await type(page, field(page, title), value);
}

async function tabTo(page, target) {
  for (let presses = 0; presses < 120; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element.matches(":focus"))) return;
  }
  throw new Error("Tab does not get there.");
}

for (const library of LIBRARIES) {
  for (const form of ["popup", "sidebar", "embed"]) {
    test(`the ${form} works beside a modal of ${library}, and is as it was when that has gone`, async ({
      page,
      chat,
    }) => {
      await visit(chat, { library, form, defaultOpen: false });
      await openModal(page, chat, "Order", "Ada");
      await chat.button("Open assistant").click();
      await expect(chat.input).toBeFocused();
      chat.mock.reply({ toolCalls: [{ name: "refund" }] });
      const live = chat.mock.stream();
      await type(page, chat.input, "Refund it\n");
      await chat.button("Approve").click();
      live.text("One");
      await expect(chat.log).toContainText("One");
      await expect(chat.button("Stop")).toBeVisible();
      await expect(page.locator(".sl-header .sl-mark")).toHaveCSS("background-color", "rgb(94, 234, 212)");
      await expect.poll(() => isUncovered(chat.button("Save Order"))).toBe(true);

      await type(page, field(page, "Order"), " L");
      await expect(field(page, "Order")).toHaveValue("Ada L");
      await type(page, chat.input, "Draft");
      await chat.log.hover();
      await page.mouse.wheel(0, -200);
      await expect.poll(() => scrollOf(chat)).toBeLessThanOrEqual(-200);
      const line = chat.log.getByText("Line 18.");
      const { y } = await line.boundingBox();

      await page.evaluate(() => closeOrder());
      await expect(page.locator(".sl-home > .sl-layer")).toBeAttached();
      // These give the focus back when their animation ends, which could be in the middle of the typing below.
      if (/mui|antd|shoelace/.test(library)) await expect(chat.button("Open Order")).toBeFocused();
      await expect.poll(async () => (await line.boundingBox()).y).toBeCloseTo(y, -1);
      live.text(" two");
      live.finish();
      await expect(chat.log).toContainText("One two");
      await type(page, chat.input, " kept");
      await expect(chat.input).toHaveValue("Draft kept");
    });
  }
}

// Bootstrap and Shoelace do not nest their modals.
const NESTED = [
  ...["native", "radix", "mui", "antd", "headless", "aria"].map((library) => [library, library]),
  ["mui", "native"],
];

for (const [library, inner] of NESTED) {
  for (const form of ["popup", "embed"]) {
    test(`Escape closes one layer at a time: the ${form}, ${inner} and ${library}`, async ({ page, chat }) => {
      await visit(chat, { library, inner, form });
      await expect(chat.input).toBeVisible();
      await openModal(page, chat, "Order", "Ada");
      await openModal(page, chat, "Customer", "Bob");
      await type(page, chat.input, "In two");
      await chat.button("Chat history").click();
      await page.getByRole("searchbox").click();
      await page.keyboard.press("Escape");
      await expect(chat.input).toBeFocused();
      await page.keyboard.press("Escape");
      await expect(chat.button("Open assistant")).toBeFocused();
      await expect(field(page, "Customer")).toHaveValue("Bob");

      await page.evaluate(() => closeCustomer());
      await expect(field(page, "Customer")).toBeHidden();
      await chat.button("Open assistant").click();
      await type(page, chat.input, ", in one");
      await expect(chat.input).toHaveValue("In two, in one");
      await expect(field(page, "Order")).toHaveValue("Ada");
      await field(page, "Order").press("Escape");
      await expect(field(page, "Order")).toBeHidden();
      await expect(chat.input).toBeVisible();
    });
  }
}

for (const library of ["native", "radix", "mui", "antd", "headless", "aria", "bootstrap"]) {
  for (const form of ["sidebar", "embed"]) {
    test(`Tab goes between a modal of ${library} and the ${form}, and a click outside still closes it`, async ({
      page,
      chat,
    }) => {
      await visit(chat, { library, form });
      await expect(chat.input).toBeVisible();
      await openModal(page, chat, "Order", "Ada");
      await tabTo(page, chat.input);
      await tabTo(page, field(page, "Order"));
      await chat.input.click();
      await page.mouse.click(5, 790);
      await expect(field(page, "Order")).toBeHidden();
    });
  }
}

test("a call can be approved while a modal menu stays open", async ({ page, chat }) => {
  await visit(chat, { library: "radix", form: "popup" });
  chat.mock.reply({ toolCalls: [{ name: "refund" }] }, "Done.");
  await chat.send("Refund it");
  await chat.button("More").click();
  await chat.button("Approve").click();
  await expect(chat.log).toContainText("Done.");
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await type(page, chat.input, "Thanks");
  await expect(chat.input).toHaveValue("Thanks");
});

test("in a modal, the chat keeps the theme of the place where it was mounted", async ({ page, chat }) => {
  await visit(chat, { library: "mui", form: "popup" });
  await openModal(page, chat, "Order", "Ada");
  await expect(page.locator(".MuiDialog-root .sl-panel")).toHaveCSS("background-color", "rgb(24, 24, 27)");
});

test("in a chat inside a Radix dialog, Escape leaves an edit, the list or a picture before the dialog", async ({
  page,
  chat,
}) => {
  await visit(chat, { library: "radix", form: "inline" });
  await openModal(page, chat, "Order", "Ada");
  const picture = { name: "page.png", mimeType: "image/png", buffer: await page.screenshot() };
  await page.locator("input[type=file]").setInputFiles(picture);
  for (const [button, layer] of [
    ["Enlarge page.png", page.getByRole("dialog", { name: "page.png" })],
    ["Chat history", page.getByRole("searchbox")],
    ["Edit", page.getByRole("textbox", { name: "Edit text" })],
  ]) {
    await chat.button(button).last().click();
    await expect(layer).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(layer).toBeHidden();
    await expect(field(page, "Order")).toHaveValue("Ada");
  }
  await chat.input.press("Escape");
  await expect(field(page, "Order")).toBeHidden();
});

test("on a phone the chat gives way to a modal that opens, and the launcher brings it back", async ({ page, chat }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await visit(chat, { library: "radix", form: "popup" });
  await type(page, chat.input, "Draft");
  await chat.button("Open Order").dispatchEvent("click");
  await type(page, field(page, "Order"), "Ada");
  await chat.button("Open assistant").click();
  await type(page, chat.input, " kept");
  await expect(chat.input).toHaveValue("Draft kept");
  await expect(field(page, "Order")).toHaveValue("Ada");
});

for (const [library, form] of [
  ["native", "popup"],
  ["radix", "embed"],
  ["mui", "sidebar"],
]) {
  test(`the picture and the outline show a modal of ${library}, without the ${form} in it`, async ({ page, chat }) => {
    await visit(chat, { library, form });
    await openModal(page, chat, "Order", "Ada");
    chat.mock.reply({ toolCalls: [{ name: "read_page" }] }, { toolCalls: [{ name: "capture_screenshot" }] }, "Seen.");
    await type(page, chat.input, "Look\n");
    await chat.button("Share").click();
    await expect.poll(() => chat.mock.requests.length).toBe(2);
    await chat.button("Share").click();
    await expect(chat.log).toContainText("Seen.");
    await expect(field(page, "Order")).toHaveValue("Ada");

    const outline = chat.mock.requests[1].messages.at(-1).text;
    expect(outline).toMatch(/Order name.*Ada/);
    expect(outline).not.toMatch(/Line 2\d|New chat/);
    const { x, y } = await field(page, "Order").boundingBox();
    const [{ data, mediaType }] = chat.mock.requests[2].images;
    const [inDialog, underChat] = await page.evaluate(
      async ([url, points]) => {
        const picture = await createImageBitmap(await (await fetch(url)).blob());
        const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
        // A picture ends where a sidebar begins.
        pen.fillStyle = "white";
        pen.fillRect(0, 0, innerWidth, innerHeight);
        pen.drawImage(picture, 0, 0, (picture.width * innerHeight) / picture.height, innerHeight);
        return points.map((point) => pen.getImageData(...point, 1, 1).data[0]);
      },
      [
        `data:${mediaType};base64,${data}`,
        [
          [x - 10, y],
          [1100, 700],
        ],
      ],
    );
    // The dialog is white, the dimmed page grey and the chat nearly black.
    expect(inDialog).toBeGreaterThan(245);
    expect(underChat).toBeGreaterThan(100);
  });
}

test("without moveBefore, the chat also keeps its scroll on the way into a modal and out", async ({ page, chat }) => {
  await page.addInitScript(() => delete Element.prototype.moveBefore);
  await visit(chat, { library: "mui", form: "popup" });
  await chat.log.hover();
  await page.mouse.wheel(0, -200);
  await expect.poll(() => scrollOf(chat)).toBe(-200);
  await openModal(page, chat, "Order", "Ada");
  await type(page, chat.input, "Draft");
  expect(await scrollOf(chat)).toBe(-200);
  await page.evaluate(() => closeOrder());
  await expect(page.locator(".sl-home .sl-panel")).toBeAttached();
  expect(await scrollOf(chat)).toBe(-200);
});

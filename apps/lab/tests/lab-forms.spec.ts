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
  test,
  violations,
} from "./lab.js";

test("every form shows the same chat", async ({ page }) => {
  await openChat(page);
  await button(page, "What else can you do?").click();
  await expectAnswer(page, "Read my card number");
  for (const [form, role, name] of [
    ["Sidebar", "complementary", "Assistant"],
    ["Inline", "region", "Assistant"],
    ["Custom", "region", "Custom chat"],
  ]) {
    await choose(page, "Form", form);
    await expect(page.getByRole(role, { name }).getByRole("log")).toContainText("I am a scripted demo");
  }
});

test("the custom chat shares, approves and answers through the hooks alone", async ({ page }) => {
  await page.goto("/?form=custom");
  await ask(page, "What is on my screen?");
  await expect(page.getByRole("img", { name: "What would be shared" })).toHaveJSProperty("naturalWidth", 1280);
  await button(page, "Share").click();
  await expectAnswer(page, "mostly white");
  await expect(page.getByRole("img", { name: "What the tool returned" })).toHaveJSProperty("naturalWidth", 1280);
  await ask(page, "Refund order 1040");
  await button(page, "Approve").click();
  await expectAnswer(page, "is now refunded.");
  await ask(page, "Help me pick a region");
  await button(page, "Asia").click();
  await expectAnswer(page, "13 orders");
  await expect(page.locator(".sl-root")).toHaveCount(0);
  await expect(page.getByRole("log")).toContainText("Refunded order 1040");
  await expect(page.getByRole("log")).not.toContainText(/[*{_]/);
  expect(await violations(page)).toEqual([]);
});

test("the custom chat takes files, and notes a reply that was stopped", async ({ page }) => {
  await page.goto("/?form=custom");
  const csv = {
    name: "sales.csv",
    mimeType: "text/csv",
    buffer: Buffer.from('Shop,Total\n"Owl, Little",40\nPier,2.5'),
  };
  await page.locator("input[type=file]").setInputFiles(csv);
  await expect(button(page, "Remove sales.csv")).toBeVisible();
  await ask(page, "What is in this?");
  await expectAnswer(page, "sales.csv has 2 rows, with the columns Shop and Total. Total adds up to 42.5.");

  // Stopped from within the page as the first words show, so that a slow test cannot miss the reply.
  await page.getByRole("log").evaluate((log) => {
    const stop = () => [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Stop");
    new MutationObserver(() => log.textContent.includes("I am a") && stop()?.click()).observe(log, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await ask(page, "What else can you do?");
  await expectAnswer(page, "Stopped.");
});

test("the plain page has a tool, screenshots and saved history", async ({ page }) => {
  await openChat(page, "/plain.html");
  await button(page, "Paint the poster purple").click();
  await expectAnswer(page, "The poster is now purple.");
  await ask(page, "What is on my screen?");
  await button(page, "Share").click();
  await expectAnswer(page, "only count pixels");
  await expect(lastReply(page).getByRole("row", { name: "purple" })).toBeVisible();
  expect((await lastRequest(page)).images).toMatchObject([{ location: "tool-result" }]);

  await openChat(page, "/plain.html");
  await expect(lastReply(page).getByRole("row", { name: "purple" })).toBeVisible();
  await expect(page.locator("#poster")).toHaveCSS("background-color", "rgb(22, 101, 52)");
});

test("the plain page can do what it suggests, and suggests nothing of the dashboard", async ({ page }) => {
  await openChat(page, "/plain.html");
  await button(page, "Book a seat for Ada").click();
  await button(page, "Approve").click();
  await button(page, "Allow for this chat").click();
  await expectAnswer(page, "A seat is booked for Ada.");
  await ask(page, "Where is the way back?");
  await expectAnswer(page, "Use Back to the Feature Lab");
  await ask(page, "What else can you do?");
  await expectAnswer(page, "Paint the poster purple");
  await expect(lastReply(page)).not.toContainText(/order|invoice/);
});

for (const theme of ["light", "dark"]) {
  test(`has no axe violations in ${theme}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`/?form=inline&theme=${theme}`);
    await button(page, "Show only shipped orders").click();
    await expectAnswer(page, "now shows");
    expect(await violations(page)).toEqual([]);
    await openDevtools(page, "Requests");
    await expect(page.getByText("Model, tools and settings")).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}

test("fits 360 px in every form", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  await expect(page.getByText("#1048")).toBeVisible();
  for (const form of ["Popup", "Inline", "Custom", "Sidebar"]) {
    await choose(page, "Form", form);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), form).toBe(360);
  }
});

import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";
import { fixture } from "#support/data/office";

const attach = (page, files) =>
  page
    .locator("input[type=file]")
    .setInputFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));

const turkish = Buffer.from(
  "ad\xfd,\xfeehir\nAy\xfee Y\xfdlmaz,\xddstanbul\n\xc7a\xf0lar Do\xf0an,Mu\xf0la\n",
  "latin1",
);
const files = {
  "orders.xlsx": fixture("libreoffice.xlsx"),
  "terms.docx": fixture("libreoffice.docx"),
  "invoice.pdf": fixture("no-copying-r6.pdf"),
  "password.pdf": fixture("password.pdf"),
  "names.csv": turkish,
};

/** The readers that the page fetches, and whether as a worker. */
function readersOf(page) {
  const readers = new Set();
  page.on("request", (request) => {
    const [name] = /(?:read-office-file|guess-encoding|decrypt-pdf)(?:\.worker)?/.exec(request.url()) ?? [];
    if (name) readers.add(name);
  });
  return readers;
}

test("files are read in workers, and the person corrects doubtful words before sending, also after a reload", async ({
  page,
  chat,
}, info) => {
  const readers = readersOf(page);
  await chat.visit();
  await attach(page, files);
  await expect(page.getByRole("alert")).toContainText("password.pdf was not attached. It is protected by a password.");
  const words = page.getByRole("combobox", { name: "Do these words from names.csv look right?" });
  await expect(words).toBeInViewport({ ratio: 0.9 });
  await chat.expectAccessible();
  await page.setViewportSize({ width: 360, height: 640 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.screenshot({ path: info.outputPath("doubt.png") });

  await page.reload();
  await words.selectOption("Windows-1254");
  await expect(chat.input).toBeFocused();
  await expect(words.locator(":checked")).toContainText(/[ışİ]/);
  await chat.exchange("Read these", "Done");
  expect(chat.mock.requests[0].texts.join()).toMatch(/North,Café Müller.*Signed by Ada.*Ayşe Yılmaz/s);
  expect(chat.mock.requests[0].texts.join()).not.toMatch(/SECRET|Ayþe/);
  expect([...readers]).toEqual(["read-office-file.worker", "decrypt-pdf.worker", "guess-encoding.worker"]);
});

test("under a policy that forbids workers, files are read all the same", async ({ page, chat }) => {
  const readers = readersOf(page);
  // The browser reports the one worker that is tried.
  await page.addInitScript(() =>
    addEventListener(
      "securitypolicyviolation",
      (event) => event.effectiveDirective === "worker-src" && event.stopImmediatePropagation(),
      true,
    ),
  );
  await chat.visit({}, { csp: "default-src 'self'; img-src 'self' blob: data:" });
  await attach(page, { "orders.xlsx": files["orders.xlsx"], "names.csv": turkish });
  await page.getByRole("combobox", { name: "Do these words from names.csv look right?" }).waitFor();
  await chat.exchange("Read these", "Done");
  expect(chat.mock.requests[0].texts.join()).toMatch(/North,Café Müller.*stanbul/s);
  expect([...readers]).toEqual(["read-office-file", "guess-encoding"]);
});

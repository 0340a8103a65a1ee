import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import {
  colorAt,
  countPixels,
  decoded,
  difference,
  isNear,
  realScreenshot,
  setBody,
  shoot,
  test,
} from "#support/browser/page-layer";
import { listen, servePage } from "#support/browser/site";

const BLUE = [0, 0, 255];
const box = (style, content = "") => `<div style="width:200px;height:100px;${style}">${content}</div>`;

function expectColor(image, x, y, wanted) {
  const found = colorAt(image, x, y);
  expect(isNear(found, wanted), `${found} at ${x},${y} should be ${wanted}`).toBe(true);
}

for (const deviceScaleFactor of [1, 2]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });
    for (const modal of [false, true]) {
      test(`matches the browser on a 3,000-element dashboard${modal ? " under a modal" : ""}`, async ({ page }) => {
        await page.evaluate((modal) => buildDashboard({ modal }), modal);
        expect(await page.locator("*").count()).toBeGreaterThan(2900);
        const real = await realScreenshot(page);
        const { image, notes, png } = await shoot(page, { maxSize: 2560 });
        await test.info().attach("capture", { body: Buffer.from(png, "base64"), contentType: "image/png" });
        test.info().annotations.push({ type: "pixels off", description: String(difference(image, real)) });
        expect([image.width, image.height]).toEqual([real.width, real.height]);
        expect(difference(image, real)).toBeLessThan(0.02);
        expect(notes).toEqual([]);
        if (modal) return;

        const partsOf = async (selector) => {
          const { x, y, width, height } = await page.locator(selector).boundingBox();
          const [left, top, ...size] = [x + 3, y + 3, width - 6, height - 6].map((n) =>
            Math.round(n * deviceScaleFactor),
          );
          return [image, real].map((whole) => {
            const part = new PNG({ width: size[0], height: size[1] });
            PNG.bitblt(whole, part, left, top, ...size);
            return part;
          });
        };
        // Each of these is too small to move the total: the web font, the shadow root, the canvas and the form's state.
        for (const selector of [".brand", "stock-badge b", "canvas"]) {
          expect.soft(difference(...(await partsOf(selector))), selector).toBeLessThan(0.1);
        }
        for (const selector of ["[name=gift]", "[name=customer]", "textarea"]) {
          const [ours, theirs] = (await partsOf(selector)).map((part) => countPixels(part, ([red]) => red < 110));
          expect.soft(Math.abs(ours / theirs - 1), selector).toBeLessThan(0.4);
        }
      });
    }
  });
}

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });
  test("encodes as JPEG or PNG, which every server takes, of at most 1568 pixels", async ({ page }) => {
    await page.evaluate(() => buildDashboard());
    const shot = await shoot(page);
    expect(shot).toMatchObject({ type: expect.stringMatching(/^image.(png|jpeg)$/), width: 1568, height: 980 });
    expect(shot.size).toBeLessThan(300_000);
  });
});

test("modern colours match the browser's", async ({ page }) => {
  const colors = ["oklch(0.6 0.2 20)", "color-mix(in oklab, teal 60%, gold)", "color(display-p3 0.2 0.5 0.8)"];
  await setBody(page, colors.map((color) => box(`background:${color}`)).join(""));
  const [real, { image }] = [await realScreenshot(page), await shoot(page)];
  for (const y of [50, 150, 250]) expectColor(image, 100, y, colorAt(real, 100, y));
});

test("the page's background fills the viewport below a short body, dark schemes included", async ({ page }) => {
  await setBody(page, "<style>body{background:#00f}</style>Short");
  expectColor((await shoot(page)).image, 600, 700, BLUE);
  await setBody(page, "<style>:root{color-scheme:dark}</style>Short");
  expectColor((await shoot(page)).image, 600, 700, colorAt(await realScreenshot(page), 600, 700));
});

test("leaves our own elements out, shows what is under them and keeps the layout", async ({ page }) => {
  await setBody(
    page,
    `<div style="display:flex"><aside data-sightline style="width:300px;background:red">Chat
       <b style="position:fixed;top:300px;background:red">Menu</b></aside>${box("background:#00f")}</div>
     <div data-sightline style="position:fixed;left:300px;top:0;width:100px;height:100px;background:red"></div>
     <dialog data-sightline style="background:red">Chat</dialog>`,
  );
  await page.evaluate(() => document.querySelector("dialog").showModal());
  const { image } = await shoot(page);
  expect(countPixels(image, (color) => isNear(color, [255, 0, 0], 60))).toBe(0);
  expectColor(image, 350, 50, BLUE);
  expectColor(image, 490, 50, BLUE);
  expectColor(image, 250, 50, [255, 255, 255]);
});

test("sees a rule that was inserted after the last capture", async ({ page }) => {
  await setBody(page, `<style></style>${box("", "Text")}`);
  await shoot(page);
  await page.evaluate(() => document.styleSheets[0].insertRule("div{background:#00f}"));
  expectColor((await shoot(page)).image, 150, 80, BLUE);
});

test("zooms in on a region, on an element, and on one that is scrolled out of its panel", async ({ page }) => {
  await setBody(
    page,
    `${box("height:900px")}${box("margin-left:50px;background:#00f")}
     ${box("overflow:auto;background:#0f0", `${box("height:500px")}<p style="margin:0;width:100px;height:40px;border-left:50px solid #00f"></p>`)}
     ${box("height:900px;background:red")}`,
  );
  await page.evaluate(() => scrollTo(0, 700));
  const region = await shoot(page, { region: { x: 0, y: 200, width: 100, height: 50 } });
  expect(region).toMatchObject({ width: 200, height: 100 });
  expectColor(region.image, 50, 50, [255, 255, 255]);
  expectColor(region.image, 150, 50, BLUE);

  const element = decoded(await page.evaluate(() => shoot({ element: document.body.children[1] })));
  expect(element).toMatchObject({ width: 400, height: 200 });
  expect(countPixels(element.image, (color) => !isNear(color, BLUE))).toBe(0);

  const hidden = decoded(await page.evaluate(() => shoot({ element: document.querySelector("p") })));
  expect(hidden).toMatchObject({ width: 300, height: 80 });
  expectColor(hidden.image, 50, 40, BLUE);
  expectColor(hidden.image, 200, 40, [0, 255, 0]);
});

test("captures the full page, and says so when it had to be cut", async ({ page }) => {
  await setBody(page, `${box("height:1900px")}${box("background:#00f")}`);
  await page.evaluate(() => scrollTo(0, 300));
  const whole = await shoot(page, { fullPage: true });
  expect(whole).toMatchObject({ height: 1568, notes: [] });
  expectColor(whole.image, 50, 1540, BLUE);

  await setBody(page, `${box("height:20000px")}${box("background:#00f")}`);
  await page.evaluate(() => scrollTo(0, 30000));
  const cut = await shoot(page, { fullPage: true });
  expect(cut.notes).toEqual(["Only 1280×4000 of 1280×20100 CSS pixels are shown, from 0,16100."]);
  expectColor(cut.image, 30, 1555, BLUE);
});

test("draws a scrolled same-origin frame as the person sees it", async ({ page }) => {
  const inner = `<body style='margin:0'><div style='height:500px;background:red'></div><div style='height:500px;background:#00f'>Inside</div>`;
  await setBody(page, `<iframe style="margin:40px;padding:10px;border:2px solid" srcdoc="${inner}"></iframe>`);
  await page.evaluate(() => frames[0].scrollTo(0, 450));
  const { image, notes } = await shoot(page);
  expect(notes).toEqual([]);
  expect(difference(image, await realScreenshot(page))).toBeLessThan(0.002);
});

test("puts placeholders where another origin's content is, and says so", async ({ page }) => {
  const red = new PNG({ width: 200, height: 100 });
  red.data.fill(Buffer.from([255, 0, 0, 255]));
  const other = await listen(() => new Response(PNG.sync.write(red), { headers: { "content-type": "image/png" } }));
  await setBody(
    page,
    `<style>img,canvas,iframe,div{display:block;width:200px;height:100px;border:0}</style><img src="${other.url}/a.png"><canvas></canvas>
     <iframe src="${other.url}/b"></iframe><div style="background:url(${other.url}/c.png)"></div>${box("background:#00f")}`,
  );
  await page.evaluate(() => document.querySelector("canvas").getContext("2d").drawImage(document.images[0], 0, 0));
  const { image, notes } = await shoot(page);
  other.close();
  for (const kind of ["image that may not be read", "canvas with", "frame from another origin", "background image"]) {
    expect(notes.join()).toContain(kind);
  }
  for (const top of [0, 100, 200, 300]) {
    const stripes = Array.from({ length: 30 }, (_, x) => colorAt(image, 160 + x, top + 85)[0]);
    expect([Math.min(...stripes) < 230, Math.max(...stripes) > 235], `stripes at ${top}`).toEqual([true, true]);
  }
  expectColor(image, 100, 450, BLUE);
});

test("an empty capture is an error", async ({ page }) => {
  await expect(shoot(page)).rejects.toThrow("came out empty");
  await setBody(page, "<p hidden>Gone</p>Text");
  await expect(page.evaluate(() => shoot({ element: document.querySelector("p") }))).rejects.toThrow("has no size");
  const blank = page.evaluate(() => shoot({ capture: () => new ImageData(1280, 800) }));
  await expect(blank).rejects.toThrow("came out empty");
  await expect(page.evaluate(() => shoot({ capture: () => new Blob() }))).rejects.toThrow("empty or not a picture");
});

test("a picture does not wait for an encoder that starts only when the page is idle", async ({ page }) => {
  await setBody(page, "<h1>Busy</h1>");
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.toBlob = OffscreenCanvas.prototype.convertToBlob = () => new Promise(() => {});
  });
  expect(countPixels((await shoot(page)).image, ([red]) => red < 100)).toBeGreaterThan(100);
});

test.describe("under a strict Content Security Policy", () => {
  async function open(page, policy) {
    const site = await servePage("page-dom", { headers: { "content-security-policy": policy } });
    await page.goto(site.url);
    await page.evaluate(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
      return buildDashboard();
    });
    return site;
  }

  test("captures faithfully with no violation, given img-src data:", async ({ page }) => {
    const site = await open(page, "default-src 'self'; img-src 'self' data:; font-src data:");
    const { image } = await shoot(page);
    await page.evaluate(() => highlight(document.querySelector("canvas"), ""));
    expect(await page.evaluate(() => violations)).toEqual([]);
    await page.evaluate(() => buildDashboard());
    expect(difference(image, await realScreenshot(page, { caret: "initial" }))).toBeLessThan(0.02);
    site.close();
  });

  test("says when connect-src keeps an image out", async ({ page }) => {
    const site = await open(page, "default-src 'self'; img-src 'self' data:; font-src data:; connect-src 'none'");
    const body = PNG.sync.write(new PNG({ width: 50, height: 50 }));
    await page.route("**/logo.png", (route) => route.fulfill({ body, contentType: "image/png" }));
    await setBody(page, '<img src="/logo.png">');
    expect((await shoot(page)).notes.join()).toMatch(/image that may not be read.*connect-src/);
    site.close();
  });

  test("names the directive that it lacks", async ({ page }) => {
    const site = await open(page, "default-src 'self'; font-src data:");
    await expect(shoot(page)).rejects.toThrow("img-src data:");
    site.close();
  });
});

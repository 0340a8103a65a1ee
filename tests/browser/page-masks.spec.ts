import { expect } from "@playwright/test";
import fc from "fast-check";
import { colorAt, countPixels, decoded, GREY, isNear, pixel, setBody, shoot, test } from "#support/browser/page-layer";

// Everything secret is drawn in red and reads SECRET, so that one pixel or one word of it fails the test.
const RED = "color:red;font-weight:bold";
const isRed = ([red, green, blue]) => red - Math.max(green, blue) > 50;
const field = (attributes) => `<input style="${RED}" value="SECRET" ${attributes}>`;
const shadow = (inside, light = "", attributes = "") =>
  `<div ${attributes}><template shadowrootmode="open">${inside}</template>${light}</div>`;
const masked = (content, style = "") => `<div data-copilot-mask style="${RED};${style}">${content}</div>`;

const SECRETS = {
  "a password field": field("type=password"),
  "a card number": field('autocomplete="billing CC-Number"'),
  "a security code": field("autocomplete=cc-csc"),
  "a one-time code": field("autocomplete=one-time-code"),
  "a revealed password": field("autocomplete=current-password"),
  "a card field known only by its name": field("name=billing_cardNumber"),
  "a card field known only by its label": `<label>Card number ${field("")}</label>`,
  "a card's digits in running text": `<p>Paid with <b>Visa</b> <span style="${RED}">4242 4242 4242 4242 SECRET<i style="color:#000"> today</i></span></p>`,
  "a card's digits in a drawing": `<svg width="600"><text y="40" fill="red">4242424242424242 SECRET</text></svg>`,
  "a card's digits that are slotted": shadow(`<p style="${RED}"><slot></slot></p>`, "4242-4242-4242-4242 SECRET"),
  "a secret that the page repeats": `<input name="pwd" value="SECRET-12" hidden><p style="${RED}">Yours is SECRET-12</p>`,
  "a masked figure that the page repeats": `${masked("SECRET 91")}<p style="${RED}">Was SECRET 91</p>`,
  "a field drawn as dots": `<input value="SECRET" style="${RED};-webkit-text-security:disc">`,
  "the host's selector": `<p class="salary" style="${RED}">SECRET</p>`,
  "a field inside a masked form": masked(
    `<textarea style="${RED}">SECRET</textarea><button style="${RED}">SECRET</button>`,
  ),
  "text that overflows": masked("SECRET SECRET SECRET SECRET", "width:40px;height:10px;white-space:nowrap"),
  "a secret below margins that collapse through the body": `<main style="margin:3rem auto">${masked("SECRET")}</main>`,
  "text that wraps": `<p style="width:200px">Before <span data-copilot-mask style="${RED}">SECRET SECRET SECRET</span> after</p>`,
  "fixed, sticky and absolute children": `<div style="overflow:hidden;height:30px">${masked(
    `<b style="position:fixed;top:300px">SECRET</b><b style="position:absolute;top:200px">SECRET</b><b style="position:sticky;top:0">SECRET</b>`,
  )}</div>`,
  "a child that asks to be visible": `<style>b{visibility:visible!important;opacity:1!important}</style>${masked("<b>SECRET</b>", "display:contents")}`,
  "text in an element without a box": masked("SECRET", "display:contents"),
  "generated content": `<style>b::after{content:"SECRET SECRET";white-space:nowrap}</style>${masked("<b></b>", "width:20px")}`,
  "a background and a border": masked("SECRET", "background:red;border:4px solid red"),
  "part of a drawing": `<svg><g data-copilot-mask><text y="40" fill="red">SECRET</text><rect y="60" width="40" height="40" fill="red"/></g></svg>`,
  "a table cell": `<table><tr><td>Ada</td><td data-copilot-mask style="${RED}">SECRET</td></tr></table>`,
  "the chosen option": `<select style="${RED}"><option data-copilot-mask>SECRET</option></select>`,
  "a nested shadow root": shadow(shadow(field("type=password") + masked("SECRET"))),
  "the shadow root of a masked host": shadow(`<b style="${RED}">SECRET</b>`, "", "data-copilot-mask"),
  "content slotted into a mask": shadow(masked("<slot></slot>"), "SECRET <b>SECRET</b>", "role=button"),
  "a masked slot": shadow("<slot data-copilot-mask></slot>", "SECRET", `style="${RED}"`),
  "a masked element that is slotted": shadow("<p><slot></slot></p>", masked("SECRET")),
  "a same-origin frame": `<iframe style="margin:50px;padding:20px" srcdoc='${masked("SECRET")}${field("type=password")}'></iframe>`,
  "a scaled frame": `<iframe style="scale:2;margin:200px" srcdoc='<p>Open</p>${masked("SECRET", "width:70px")}'></iframe>`,
  "a masked frame": `<iframe data-copilot-mask srcdoc='<b style="${RED}">SECRET</b>'></iframe>`,
};

/** Gives the page a capture function that returns the browser's own pixels. */
function useRealPixels(page) {
  return page.exposeFunction(
    "realPixels",
    async () => `data:image/png;base64,${(await page.screenshot()).toString("base64")}`,
  );
}

async function hostShot(page, options = {}) {
  return decoded(await page.evaluate((options) => shoot({ ...options, capture: () => realPixels() }), options));
}

function outline(page, options) {
  return page.evaluate((options) => readOutline(options), options);
}

test("keeps every kind of secret out of the picture, a host's picture and the outline", async ({ page }) => {
  await useRealPixels(page);
  for (const [name, html] of Object.entries(SECRETS)) {
    await setBody(page, `<h1>Public</h1>${html}`);
    const options = { mask: ".salary", region: { x: 0, y: 0, width: 700, height: 500 }, maxSize: 700 };
    const real = decoded({ png: (await page.screenshot({ clip: options.region })).toString("base64") }).image;
    expect.soft(countPixels(real, isRed), `${name} is on the page`).toBeGreaterThan(20);
    for (const { image, notes } of [await shoot(page, options), await hostShot(page, options)]) {
      expect.soft(countPixels(image, isRed), name).toBe(0);
      expect.soft(notes, name).toEqual(["Plain grey boxes hide private content."]);
      const bare = countPixels(real, (color, index) => isRed(color) && !isNear(pixel(image, index), GREY, 24));
      expect.soft(bare, `${name} is under grey`).toBe(0);
    }
    const text = await outline(page, { mask: ".salary", fullPage: true });
    expect.soft(text, name).toContain("Public");
    expect.soft(text, name).not.toContain("SECRET");
  }
});

test("no nesting of clipping, scrolling and positioning lets a secret out", async ({ page }) => {
  const style = fc
    .tuple(
      fc.constantFrom("", "", "overflow:hidden", "overflow:auto", "overflow-x:clip", "contain:paint"),
      fc.constantFrom("", "", "position:relative", "position:absolute", "position:fixed", "position:sticky"),
      fc.constantFrom("", "", "display:inline", "display:contents", "display:flex", "display:table-row"),
      fc.constantFrom("", "", "transform:rotate(20deg)", "scale:1.5", "z-index:1;background:#eee"),
      fc.constantFrom("", "top:60px;left:90px", "width:50px;height:20px", "height:0;margin:30px"),
    )
    .map((parts) => parts.join(";"));
  const wrap = (styles, content) => styles.reduce((inner, own) => `<div style="${own}">Open ${inner}</div>`, content);
  const styles = fc.array(style, { maxLength: 3 });
  const secret = fc
    .tuple(styles, style, styles)
    .map(([outside, own, inside]) => wrap(outside, masked(wrap(inside, "SECRET SECRET"), own)));
  await useRealPixels(page);
  for (const parts of fc.sample(fc.array(secret, { minLength: 6, maxLength: 6 }), {
    seed: 6,
    numRuns: 8,
  })) {
    const html = `<h1>Public</h1>${parts.join("")}`;
    await setBody(page, html);
    const options = { region: { x: 0, y: 0, width: 600, height: 800 }, maxSize: 800 };
    for (const take of [shoot, hostShot])
      expect(countPixels((await take(page, options)).image, isRed), take.name + html).toBe(0);
    expect(await outline(page, { fullPage: true }), html).not.toContain("SECRET");
  }
});

test("masked text does not come back as the name or value of something else", async ({ page }) => {
  await setBody(
    page,
    `<span id="a" data-copilot-mask aria-hidden="true">SECRET</span><button aria-labelledby="a">One</button>
     <p id="b" hidden>Card <i data-copilot-mask>SECRET</i></p><input aria-labelledby="b">
     <button>Pay with <i data-copilot-mask>SECRET</i></button>
     <label><input type="checkbox"> Remember <input type="text" autocomplete="cc-number" value="SECRET"></label>
     <label for="c" data-copilot-mask>SECRET</label><input id="c" value="Two">
     <a href="#" aria-owns="d">Three</a><b id="d" data-copilot-mask>SECRET</b>
     <svg role="img" width="20" height="20"><title data-copilot-mask>SECRET</title></svg>
     <div contenteditable id="e">Four <b data-copilot-mask>SECRET</b></div><button aria-labelledby="e">Five</button>
     <a href="#" aria-label="Account SECRET"><img data-copilot-mask alt="SECRET" width="20" height="20"></a>
     <input data-copilot-mask aria-label="SECRET" placeholder="SECRET" title="SECRET">
     <div role="slider" aria-valuetext="SECRET"><b data-copilot-mask>SECRET</b></div>
     <div style="position:relative"><b>SECRET</b><input autocomplete="one-time-code" style="position:absolute;inset:0;opacity:0"></div>`,
  );
  const text = await outline(page);
  expect(text).not.toContain("SECRET");
  for (const word of ["One", "Two", "Three", "Four", "Five", "Pay with [masked]"]) expect(text).toContain(word);
});

test("a password stays masked once revealed, wherever it is and however it is revealed", async ({ page }) => {
  const password = (name = "") => field(`type=password ${name}`);
  await setBody(page, `${password()}${shadow(password())}<p>${password("name=key")}</p>`);
  await page.evaluate(() => void watchSecrets());
  await page.evaluate(
    async ([inFrame, inShadow]) => {
      const late = document.body.appendChild(document.createElement("section"));
      late.setHTMLUnsafe(inShadow);
      const frame = Object.assign(document.createElement("iframe"), { srcdoc: inFrame });
      await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
      const roots = [
        document,
        frame.contentDocument,
        ...[...document.querySelectorAll("div")].map((d) => d.shadowRoot),
      ];
      for (const root of roots) root.querySelector("input").type = "text";
      const holder = document.querySelector("p");
      holder.innerHTML = holder.innerHTML.replace("password", "text");
    },
    [password(), shadow(password())],
  );
  expect(countPixels((await shoot(page)).image, isRed)).toBe(0);
  expect((await outline(page)).match(/\[masked\]|SECRET/g)).toEqual(Array(5).fill("[masked]"));
});

test("a selector holds for every capture until its owner lets go", async ({ page }) => {
  await setBody(page, `<p style="${RED}">SECRET</p>`);
  await page.evaluate(() => {
    window.release = watchSecrets("p");
  });
  expect(countPixels((await shoot(page)).image, isRed)).toBe(0);
  await page.evaluate(() => release());
  expect(countPixels((await shoot(page)).image, isRed)).toBeGreaterThan(0);
});

test("zooming in on something inside a mask shows only grey", async ({ page }) => {
  await setBody(page, masked("<b>SECRET</b><p style='margin-top:300px'>SECRET</p>", "height:60px;overflow:auto"));
  for (const selector of ["b", "p"]) {
    const { image } = decoded(await page.evaluate((s) => shoot({ element: document.querySelector(s) }), selector));
    expect(countPixels(image, (color) => !isNear(color, GREY))).toBe(0);
  }
});

test("the layout stays, the live page is left alone, and a dialog over a mask stays readable", async ({ page }) => {
  await setBody(
    page,
    `${masked("SECRET", "height:600px")}<div style="height:50px;background:#00f"></div>
     <dialog style="width:200px;height:100px;background:#0f0"></dialog><style>::backdrop{background:none}</style>`,
  );
  await page.evaluate(() => {
    document.querySelector("dialog").showModal();
    window.changes = [];
    const everything = { subtree: true, attributes: true, childList: true, characterData: true };
    const observer = new MutationObserver((records) => changes.push(...records.map(({ type }) => type)));
    for (const element of document.body.children) observer.observe(element, everything);
  });
  const { image } = await shoot(page);
  expect(await page.evaluate(() => changes)).toEqual([]);
  expect(isNear(colorAt(image, 100, 590), GREY)).toBe(true);
  expect(isNear(colorAt(image, 100, 610), [0, 0, 255])).toBe(true);
  expect(isNear(colorAt(image, 640, 400), [0, 255, 0])).toBe(true);
});

test("a mask scrolled out of its panel greys nothing else", async ({ page }) => {
  await setBody(
    page,
    `<div style="height:50px;overflow:auto"><p style="height:100px">Open</p>${masked("SECRET")}</div>`,
  );
  const { image, notes } = await shoot(page);
  expect(notes).toEqual([]);
  expect(isNear(colorAt(image, 600, 155), [255, 255, 255])).toBe(true);
});

test("there is no picture and no outline if masking fails", async ({ page }) => {
  await setBody(page, masked("SECRET"));
  await expect(shoot(page, { mask: "p[" })).rejects.toThrow('The mask "p[" is not a valid CSS selector');
  await expect(outline(page, { mask: "p[" })).rejects.toThrow("not a valid CSS selector");
  const wrongShape = page.evaluate(() => shoot({ capture: () => new ImageData(100, 100) }));
  await expect(wrongShape).rejects.toThrow("must show exactly the viewport");
});

test("a host's picture is masked where the secret was when it was taken", async ({ page }) => {
  await useRealPixels(page);
  await setBody(page, `${masked("SECRET")}<iframe sandbox srcdoc='<b style="${RED}">Card form</b>'></iframe>`);
  const shot = await page.evaluate(() =>
    shoot({
      async capture() {
        const secret = document.querySelector("div");
        secret.style.marginTop = "300px";
        await new Promise(requestAnimationFrame);
        const picture = await realPixels();
        secret.remove();
        return picture;
      },
    }),
  );
  expect(countPixels(decoded(shot).image, isRed)).toBe(0);
});

test("a secret inside the chat is painted over in a host's picture, which shows the chat", async ({ page }) => {
  await useRealPixels(page);
  await setBody(page, `<h1>Public</h1><div data-sightline>${masked("SECRET")}</div>`);
  expect(countPixels((await hostShot(page)).image, isRed)).toBe(0);
  expect((await shoot(page)).notes).toEqual([]);
});

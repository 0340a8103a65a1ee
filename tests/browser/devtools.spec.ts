import { expect } from "@playwright/test";
import { click, fill, resultOf } from "#support/browser/page-actions";
import { BLUE, expectSent } from "#support/browser/page-chat";
import { GREY } from "#support/browser/page-layer";
import { test } from "#support/browser/widget";
import { call } from "#support/provider/tool-calls";

const panelOf = (page) => page.getByRole("complementary", { name: "Copilot devtools" });

async function openTab(page, name) {
  await panelOf(page).getByRole("button", { name, exact: true }).click();
  return panelOf(page).getByRole("region", { name });
}

/** The embed with its devtools open, over this markup. */
async function visit({ chat, page }, html, { attributes = {}, runtime } = {}) {
  await chat.visit({}, { name: "widget-embed", runtime, csp: html.includes("style=") ? "" : undefined });
  const all = { "page-tools": "", "page-actions": "", consent: "false", open: "", devtools: "", ...attributes };
  await page.evaluate(
    ([html, all]) => {
      document.querySelector("main").innerHTML = html;
      for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
    },
    [html, all],
  );
  await chat.button("Copilot devtools").click();
}

test("shows a turn with its tokens, question, steps and waits, and runs a plan by hand", async ({ chat, page }) => {
  const form = `<h1>Order</h1><label>Note <input></label> <label>Password <input type=password value=hunter22></label>
    <button>Save</button><p data-copilot-mask>Margin 41%</p><p role=status></p>`;
  await visit({ chat, page }, form, { runtime: { system: "Be brief.", devtools: () => true } });
  await page.route("**/orders?*", (route) => setTimeout(() => route.fulfill({ body: "ok" }), 600));
  await page.evaluate(() => {
    document.querySelector("main button").onclick = async () => {
      await fetch("/orders?key=private", { method: "POST" });
      document.querySelector("[role=status]").textContent = "Saved";
    };
  });
  chat.mock.reply(call("act_on_page", { steps: [fill("Note", "Fragile"), click("Save")] }), "It is saved.");
  await chat.send("Save the order");
  const timeline = await openTab(page, "Timeline");
  await expect(timeline).toContainText("Question: page-actions waiting");
  await chat.button("Approve").click();
  await expect(chat.log).toContainText("It is saved.");
  await expect(timeline).toContainText(/Question: page-actions agreed.*Step 1: fill textbox "Note" done/);
  await expect(timeline).toContainText(/Step 2: click button "Save" done.*Waited .*for POST \/orders(?!\?)/);
  await expect(chat.button("Stop")).toBeHidden();
  const [input, cached] = await page.evaluate(() => {
    const usages = element.copilot.store.getState().messages.flatMap(({ usage }) => usage ?? []);
    const sum = (name) => usages.reduce((total, usage) => total + usage[name], 0).toLocaleString("en");
    return [sum("inputTokens"), sum("cachedInputTokens")];
  });
  await expect(timeline).toContainText(`2 model calls · ${input} tokens in (${cached} cached)`);
  await chat.expectAccessible();

  await timeline.getByRole("button", { name: "Request" }).first().click();
  await panelOf(page).getByText("developer · input[0]").click();
  await expect(panelOf(page)).toContainText("Be brief.");
  await expect(panelOf(page)).not.toContainText("function_call_output");
  await expect(await openTab(page, "Context")).toContainText(/offers now.*0 lines.*last told.*0 lines/);
  const masked = await openTab(page, "Masked");
  await expect(masked.getByRole("listitem")).toHaveText([/data-copilot-mask/, /Password It asks for a password/]);

  const outline = await openTab(page, "Outline");
  const note = page.locator("main input").first();
  await note.fill("Handle with care");
  await outline.getByRole("button", { name: /textbox "Note" value="Handle with care"/ }).hover();
  const ring = page.locator("[data-sightline=place] > div").first();
  const field = await note.boundingBox();
  await expect.poll(async () => (await ring.boundingBox()).x).toBeCloseTo(field.x - 5, 0);
  await expect(outline).not.toContainText(/hunter22|41%/);

  const tools = await openTab(page, "Tools");
  await tools.getByText("act_on_page").click();
  const run = async (json) => {
    await tools.getByRole("textbox").fill(json);
    await tools.getByRole("button", { name: "Run" }).click();
  };
  await run("{ steps");
  await expect(tools).toContainText("The arguments are not JSON");
  await run(JSON.stringify({ steps: [fill("Note", "By hand")] }));
  await expect(chat.button("Approve")).toBeVisible();
  await expect(note).toHaveValue("Handle with care");
  await chat.button("Approve").click();
  await expect(tools).toContainText('value="By hand"');
  expect(chat.mock.requests).toHaveLength(2);

  // A job goes on across page loads, and so must its timeline.
  await expect(chat.button("Stop")).toBeHidden();
  await page.reload();
  await page.evaluate(() => element.toggleAttribute("devtools"));
  await (await openTab(page, "Timeline")).getByText("Save the order").click();
  await expect(timeline).toContainText("for POST /orders");
  expect(await page.evaluate(() => JSON.stringify({ ...sessionStorage }))).not.toContain("Fragile");
});

test("is in no outline or picture, is no step's target, and shows no request by default", async ({ chat, page }) => {
  const blue = "<div style='position:fixed;inset:0;background:#00f'><button>Save</button></div>";
  await visit({ chat, page }, blue, { attributes: { approval: "false" } });
  await expect(await openTab(page, "Requests")).toContainText("only to users whom its `devtools` function allows");
  expect(await resultOf(chat, [click("Timeline")])).toContain("Nothing that click can use has that name");
  expect(chat.mock.requests.at(-1).texts.join()).not.toMatch(/devtools/i);

  async function takePicture(reply) {
    chat.mock.reply(call("capture_screenshot"), reply);
    await chat.send("Look");
    await expect(chat.log).toContainText(reply);
  }
  await takePicture("Seen.");
  await expectSent(page, chat, [20, 400, BLUE], [300, 700, BLUE]);

  // A host's own capture has the real pixels, so the panel is painted over.
  await page.exposeFunction(
    "shoot",
    async () => `data:image/png;base64,${(await page.screenshot()).toString("base64")}`,
  );
  await page.evaluate(() => element.configure({ page: { capture: () => shoot() } }));
  await takePicture("Seen again.");
  await expectSent(page, chat, [20, 400, GREY], [300, 700, GREY], [700, 100, BLUE]);

  await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", "<dialog><button>Keep</button></dialog>");
    document.querySelector("body > dialog").showModal();
  });
  await expect(await openTab(page, "Outline")).toContainText(/dialog.*button "Keep"/);
  await expect(panelOf(page).getByRole("region")).not.toContainText("Timeline");
});

test("checkPage finds what will go badly, and nothing in what only looks like it", async ({ chat, page }) => {
  const icon = "<svg width=16 height=16></svg>";
  const rows = (names, cell) => names.map((name) => `<tr><td>${name}<td>${cell}`).join("");
  const fine = `<form><button>Save</button><label>Token name <input></label><label>Max tokens <input></label>
      <label>Password <input type=password></label><label>IBAN <input data-copilot-mask></label><button>Save</button></form>
    <a href=/help>Help</a> <a href=/help>Help</a> <button aria-label=Print>${icon}</button>
    <table>${rows(["Ada", "Bob"], "<input type=checkbox><button>Edit</button>")}</table>
    <fieldset><legend>Billing</legend><label>City <input></label></fieldset>
    <fieldset><legend>Shipping</legend><label>City <input></label></fieldset>
    <div style="position:fixed;top:0;height:40px;width:100%;background:#eee">A bar that the page scrolls from under</div>`;
  await visit({ chat, page }, fine);
  const check = await openTab(page, "Check");
  await expect(check).toContainText("Findings on this page: 0");

  await page.evaluate(
    (html) => {
      class Sealed extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: "closed" }).innerHTML = "<button>Pay with a wallet</button>";
        }
      }
      customElements.define("pay-button", Sealed);
      document.querySelector("main").innerHTML = html;
    },
    `<label>Webhook token <input id=hook></label> <code id=key>sk-test-0123456789abcdefghijklmn</code>
    <table>${rows(["Ada", "Bob", "Cy"], `<button class=bin>${icon}</button>`)}</table>
    <p><button id=more>More</button> <button>More</button></p>
    <p style="position:relative"><button id=under>Export</button><span id=veil style="position:absolute;inset:0"></span></p>
    <iframe sandbox srcdoc=Pay></iframe><canvas></canvas><pay-button></pay-button>`,
  );
  await check.getByRole("button", { name: "Check again" }).click();
  await expect(check.getByRole("listitem")).toHaveText([
    /^secret The field "Webhook token".*#hookFix: Add data-copilot-mask/,
    /^secret This text seems to hold an API key.*#key/,
    /^no-name This button has no name.*There are 3 like it.*aria-label/,
    /^same-name 2 of button "More".*#more/,
    /^unreachable The button "Export" is covered by #veil.*#under/,
    /^unreachable This frame is of another origin/,
    /^unreachable .*canvas/,
    /^unreachable .*closed shadow root.*pay-button/,
  ]);
  await expect(check).not.toContainText("sk-test");
});

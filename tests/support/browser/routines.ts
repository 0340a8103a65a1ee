// A person's ways with routines, in the widget.
import { expect } from "@playwright/test";

export const SLOW = { timeout: 90_000 };

export function routinesIn(page) {
  const chat = page.locator(".sl-root");
  const button = (name) => chat.getByRole("button", { name, exact: true });
  const panel = chat.locator(".sl-composer .sl-routines");
  const card = chat.locator(".sl-plan").last();
  const sign = page.locator("[data-sightline=recording]");
  const send = async (text) => {
    await chat.getByRole("textbox", { name: "Message" }).fill(text);
    await button("Send").click();
  };

  async function open(name) {
    if (!(await button("Watch me").isVisible())) await button("Routines").click();
    if (name) await button(name).click();
  }

  async function begin(name, inputs, how = "Run") {
    await open(name);
    for (const [label, text] of Object.entries(inputs)) await panel.getByLabel(label, { exact: true }).fill(text);
    await button(how).click();
  }

  async function ends(status = "Done") {
    // In one look: after a page load, an earlier plan's card may be drawn before the running one's.
    const atRest = chat.filter({ hasNot: page.getByRole("button", { name: "Stop", exact: true }) });
    await expect(atRest.locator(".sl-plan").last().locator(".sl-tool-status"))
      .toHaveText(status, SLOW)
      .catch(async (cause) => {
        const statuses = await card.locator("li").evaluateAll((steps) => steps.map((step) => step.dataset.status));
        throw new Error(`The card is not "${status}": ${await card.innerText()} ${statuses}`, { cause });
      });
  }

  return {
    ...{ button, panel, card, sign, send, open, begin, ends },
    async watch() {
      await open();
      await button("Watch me").click();
      await expect(sign).toContainText("Recording what you do");
    },
    async beginWithRows(name, csv) {
      await open(name);
      await button("Use a file of rows").waitFor();
      await panel.locator("[type=file]").setInputFiles({ name: "rows.csv", mimeType: "", buffer: Buffer.from(csv) });
    },
    finish: () => sign.getByText("Finish").click(),
    steps: () => panel.getByRole("group", { name: "Steps to keep" }).locator("label"),
    /** `inputs` gives a name to each value, or with `false` keeps it as it is. */
    async save(name, inputs = {}) {
      await panel.getByLabel("Name of the routine").fill(name);
      for (const [value, label] of Object.entries(inputs)) {
        await panel.getByRole("checkbox", { name: `“${value}”`, exact: true }).setChecked(Boolean(label));
        if (label) await panel.getByLabel(`What to call “${value}”`).fill(label);
      }
      await button("Save").click();
      await expect(button(name)).toBeVisible();
    },
    /** Approves once. A second question would leave it waiting. */
    async run(name, inputs, status) {
      await begin(name, inputs);
      await button("Approve").click();
      await ends(status);
    },
  };
}

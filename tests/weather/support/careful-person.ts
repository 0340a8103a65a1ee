// Works a plan with real input and none of Sightline. It knows the app, so it waits for just the right things.
import { expect } from "@playwright/test";

function perform(page, { action, role, name, value }) {
  if (action === "click") return page.getByRole(role, { name, exact: true }).click();
  const field = page.getByLabel(name, { exact: true });
  if (action === "choose") return field.selectOption(value);
  return action === "press" ? field.press(value) : field.fill(value);
}

/** The app draws the answer to a write some time after the answer has come. */
async function seeWritten(page, { ids, values }) {
  if ("note" in values) await expect(page.getByLabel("New note")).toHaveValue("");
  if ("newsletter" in values) await expect(page.getByRole("switch")).toBeChecked({ checked: values.newsletter });
  if ("archived" in values) await expect(page.locator(`td a[href="/customers/${ids[0]}"]`)).toBeHidden();
}

async function outcomeOf(page, { step, write, heading, isDead }) {
  const [response] = await Promise.all([
    write && page.waitForResponse((one) => one.request().method() !== "GET" && one.url().includes("/api/customers")),
    perform(page, step),
  ]);
  if (isDead) return "unconfirmed. Nothing happened.";
  if (write && !response.ok()) return "failed. The server refused.";
  if (write) await seeWritten(page, write);
  if (heading) await expect(page.getByRole("heading")).toHaveText(heading);
  return "done";
}

/** Gives a true report, in the form that the model gets. */
export async function carefulPerson({ page, plan }) {
  const lines = [];
  let goesOn = true;
  for (const [at, planned] of plan.steps.entries()) {
    const outcome = goesOn ? await outcomeOf(page, planned) : "did not run";
    goesOn = outcome === "done";
    lines.push(`Step ${at + 1} (${planned.step.action} "${planned.step.name}"): ${outcome}`);
  }
  return { questions: 0, report: goesOn ? `All ${lines.length} steps are done.` : lines.join("\n") };
}

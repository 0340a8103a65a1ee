import { setTimeout as sleep } from "node:timers/promises";
import { call, resultIn } from "#support/provider/tool-calls";

/** Has the model read the page and send the plan. Gives what the model was told of it. */
export async function assistant({ page, mock, plan, weather }) {
  await sleep(weather.openForMs);
  mock.reply(call("read_page"), call("act_on_page", { steps: plan.steps.map(({ step }) => step) }), "Finished.");
  const { questions, error } = await page.evaluate(() => ask("Do it"));
  if (error) throw new Error(`The turn failed: ${error}`);
  return { questions, report: resultIn(mock.requests[2]) };
}

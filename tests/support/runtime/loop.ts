import { PNG } from "pngjs";
import { z } from "zod";
import { normalizeMessages } from "#core/thread/normalize";
import { tool } from "#core/tools/tool";
import { runLoop } from "../../../packages/server/src/loop/run-loop.js";

/** A blue PNG. `padding` adds bytes after its end, to make it as large as a test needs. */
export function png(width = 4, height = 4, padding = 0) {
  const image = new PNG({ width, height });
  image.data.fill(Buffer.from([0, 0, 255, 255]));
  return Buffer.concat([PNG.sync.write(image), Buffer.alloc(padding, 7)]);
}

export const simpleTool = (execute = () => "done", more = {}) =>
  tool({ description: "A tool", parameters: z.object({}), execute, ...more });

export const imageOutput = (data) => ({
  type: "content",
  content: [
    { type: "text", text: "Before" },
    { type: "image", data },
    { type: "text", text: "After" },
  ],
});

export const imageTool = (data = png()) => simpleTool(() => data, { toModelOutput: imageOutput });

/** Returns both native output and an attachment, as the screenshot tool does. */
export const screenshotTool = (data = png()) =>
  simpleTool(() => ({
    success: true,
    _aiContent: imageOutput(data).content,
    addAsUserMessage: true,
    data: { attachment: { type: "image", data, mimeType: "image/png" } },
  }));

export const user = (content = "Hi") => ({ role: "user", content });
export const roundTrip = (value) => JSON.parse(JSON.stringify(value));
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );

/** Runs the loop to its end or failure. `messages` is the history with what the run added. */
export async function drive(options, onEvent = () => {}) {
  const given = normalizeMessages(options.messages ?? [user()]);
  const run = { events: [], steps: [], results: [], messages: [...given] };
  function onDelta(event) {
    run.events.push(event);
    onEvent(event);
  }
  try {
    for await (const event of runLoop({ ...options, messages: given, onDelta })) {
      run.events.push(event);
      if (event.type === "step-start") run.steps.push(event.step);
      if (event.type === "step-start") run.messages.push(event.step);
      if (event.type === "tool-result") run.results.push(event.outcome.message);
      if (event.type === "tool-result") run.messages.push(event.outcome.message);
      if (event.type === "end") run.end = event;
      await onEvent(event);
    }
  } catch (error) {
    run.error = error;
  }
  return run;
}

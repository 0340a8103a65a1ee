import { generateText } from "sightline/server";
import { expect, test } from "vitest";
import { connect, formats } from "#support/provider/models";
import { call } from "#support/provider/tool-calls";
import { designLabel } from "./design-label.js";

test.each(formats)("on %s the model is shown the label, once", async (transport) => {
  const { mock, model } = connect(transport);
  mock.reply(call("design_label", { prompt: "Winter" }), "Here.");
  await generateText({ model, prompt: "A label", tools: { design_label: designLabel({}) } });
  expect(mock.requests[1].images).toHaveLength(1);
});

import { expect, test } from "vitest";
import { connect } from "#support/provider/models";
import { call } from "#support/provider/tool-calls";
import { runBlueTest } from "./blue-test.js";

test.each(["responses", "anthropic"])("on %s only the pixels in the tool result tell the colour", async (api) => {
  const { mock, model } = connect(api);
  mock.reply(call("inspect_image"), "Blue");
  expect(await runBlueTest(model, new AbortController().signal)).toEqual({ passed: true, answer: "Blue" });
  const request = mock.requests[1];
  expect(request).toMatchObject({ api, images: [{ location: "tool-result", mediaType: "image/png" }] });
  expect(JSON.stringify(request.body).replace(request.images[0].data, "")).not.toMatch(/blue/i);
});

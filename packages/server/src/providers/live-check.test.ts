import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { connect, formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { seeBlue } from "../../../../tests/live/see-blue.js";

test.each(formats)("the live check passes on a %s mock that reads the pixels", async (transport) => {
  const respond = ({ images: [image] }) =>
    image ? (PNG.sync.read(Buffer.from(image.data, "base64")).data[2] === 255 ? "Blue" : "Red") : calls("take_photo");
  const { mock, model } = connect(transport, {}, { respond });
  await seeBlue(model);
  expect(mock.requests).toHaveLength(3);
  expect(mock.requests.flatMap(({ texts }) => texts).join()).not.toMatch(/blue/i);
});

test("the live check fails on a model that does not see the image", async () => {
  const { mock, model } = connect();
  mock.reply(calls("take_photo"), "I see only text.");
  await expect(seeBlue(model)).rejects.toThrow("I see only text.");
});

import { expect, test } from "vitest";
import { fromBase64InSlices } from "./in-slices.js";

test.each([0, 2, 3_000_000, 3_000_001])("%i bytes come back whole from base64 in slices", async (length) => {
  const bytes = Buffer.alloc(length, "seven b");
  expect(bytes.equals(await fromBase64InSlices(bytes.toString("base64")))).toBe(true);
});

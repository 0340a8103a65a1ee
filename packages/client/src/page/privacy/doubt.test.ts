import { expect, test } from "vitest";
import { doubtIn } from "./doubt.js";

const chatFrom = (parentId) => ({ notes: new Map(), messages: [{ id: "m", parentId, role: "user", content: [] }] });

test("a chat whose start is not loaded is in doubt, since something may have been hidden there", () => {
  expect(doubtIn({ isInDoubt: false }, chatFrom(null))).toBeUndefined();
  expect(doubtIn({ isInDoubt: false }, chatFrom("older"))).toBe("earlier");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { call, chain, result, step, user } from "#support/data/threads";
import { createTree } from "./tree.js";

const [question, calls, second, first, answer] = chain(
  user("Q"),
  step(call("a"), call("b")),
  result("b", []),
  result("a", []),
  step("A"),
);
const again = { ...step("Again"), id: "again", parentId: question.id, createdAt: 9 };

test("results follow their step in call order and are not branches, in whatever order messages arrive", () => {
  const all = [question, calls, second, first, answer, again];
  fc.assert(
    fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (shuffled) => {
      const tree = createTree(shuffled);
      expect(tree.path(answer.id)).toEqual([question, calls, first, second, answer]);
      expect(tree.replies(answer.parentId)).toEqual([answer]);
      expect(tree.replies(calls.parentId)).toEqual([calls, again]);
      expect([tree.newestLeaf(), tree.newestLeaf(calls.id)]).toEqual([again, answer]);
    }),
    { seed: 2 },
  );
});

test("a very deep thread and a cycle both end", () => {
  const deep = createTree(chain(...Array.from({ length: 20_000 }, () => user("x"))));
  expect(deep.path(deep.newestLeaf("m0").id)).toHaveLength(20_000);
  expect(createTree([{ ...question, parentId: calls.id }, calls]).path(calls.id)).toHaveLength(2);
});

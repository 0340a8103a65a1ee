import fc from "fast-check";
import { expect, test } from "vitest";
import { call, result, step, user } from "#support/data/threads";
import { createBranchView, deriveBranch } from "./branch.js";

test("the branch that is kept up to date always equals one derived afresh", () => {
  const action = fc.tuple(
    fc.constantFrom("user", "step", "result", "change", "move"),
    fc.option(fc.nat(), { freq: 2 }),
    fc.boolean(),
  );
  fc.assert(
    fc.property(fc.array(action, { maxLength: 30, size: "max" }), (actions) => {
      const view = createBranchView([]);
      const nodes = [];
      for (const [createdAt, [kind, pick, follow]] of actions.entries()) {
        const id = `m${createdAt}`;
        const target = pick === null ? (view.leaf?.id ?? null) : (nodes[pick % nodes.length] ?? null);
        if (kind === "user" || kind === "step") {
          view.put({ ...(kind === "user" ? user("Q") : step(call("c"))), id, parentId: target, createdAt });
          nodes.push(id);
          if (follow) view.setLeaf(id);
        } else if (kind === "move") view.setLeaf(target);
        else if (target && kind === "result") view.put({ ...result("c", []), id, parentId: target, createdAt });
        else if (target) view.put({ ...view.tree.get(target), content: [call("c", id)] });
        expect(view.branch).toEqual(deriveBranch(view.tree, view.leaf?.id ?? null));
      }
    }),
    { seed: 8, numRuns: 300 },
  );
});

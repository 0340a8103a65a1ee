import { expect, test } from "vitest";
import { positionsOf, ticksAmong } from "./scale.js";

test("a line's points lie where their numbers or dates say", () => {
  expect(positionsOf(["1", "2.5", "10"])).toEqual([1, 2.5, 10]);
  const [first, second, third] = positionsOf(["2030-01-01", "2030-01-02", "2030-01-12"]);
  expect((third - second) / (second - first)).toBe(10);
  expect(ticksAmong([0, 1, 2, 50, 51, 100])).toEqual([0, 50, 100]);
});

test.each([[["May", "June", "July"]], [["11", "12", "1"]], [["", "1", "2"]], [["1", "1", "2"]]])(
  "%j are spaced evenly",
  (labels) => expect(positionsOf(labels)).toBeUndefined(),
);

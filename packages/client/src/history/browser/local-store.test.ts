import { expect, onTestFinished, test, vi } from "vitest";
import { isCrowded, removeLocal, setLocal } from "./local-store.js";

test("records that pass through a crowded localStorage do not make it list its keys", () => {
  const items = new Map();
  const methods = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  const ownKeys = vi.fn(() => []);
  vi.stubGlobal("localStorage", new Proxy(methods, { ownKeys }));
  onTestFinished(() => vi.unstubAllGlobals());
  const text = "x".repeat(1000);
  for (let at = 0; !isCrowded(); at++) setLocal(`sightline:old${at}`, text);

  const keys = Array.from({ length: 150 }, (_, at) => `sightline:new${at}`);
  function passThrough() {
    for (const key of keys) expect(setLocal(key, text)).toBe(true);
    keys.forEach(removeLocal);
  }
  passThrough();
  expect(ownKeys).toHaveBeenCalled();
  ownKeys.mockClear();
  passThrough();
  expect(ownKeys).not.toHaveBeenCalled();
});

import { expect, test } from "vitest";
import { LOADING_TEXT } from "./signs.js";

test.each([
  "Loading",
  "Saving changes...",
  "Wird geladen …",
  "Cargando",
  "Chargement en cours…",
  "読み込み中",
  "正在加载…",
])("%j says that the page is loading", (text) => expect(text).toMatch(LOADING_TEXT));

test.each(["Loading dock", "Savings…", "Laden", "Ladenhüter…", "Chargement"])("%j does not", (text) =>
  expect(text).not.toMatch(LOADING_TEXT),
);

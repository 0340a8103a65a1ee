import fc from "fast-check";
import { generateText, helpSearch } from "sightline/server";
import { expect, test } from "vitest";
import { connect } from "#support/provider/models";
import { call, lastResult } from "#support/provider/tool-calls";
import { passagesOf } from "./passages.js";

const filler = "Nothing of note is said in this sentence. ".repeat(200);
const documents = [
  ["Changing the currency", "Open Settings, then Billing."],
  ["Categories", "Each product belongs to one category."],
  ["Everything else", `${filler}Webhooks are signed with a shared secret. ${filler}`],
  ["Préférences", "Modifier la devise de la société."],
  ["請求書の作成", "新しい請求書を作成するには、顧客を選択します。"],
  ["パスワード", "パスワードを忘れた場合はメールで再設定できます。"],
  ["退款", "订单可以在三十天内申请退款，税也会退回。"],
  ["Only a title", ""],
].map(([title, text], at) => ({ title, url: `/help/${at}`, text }));
const help = helpSearch({ documents });
const find = (query, tool = help) => tool.execute({ query }).sources;

test.each([
  ["how do I change the currency?", 0],
  ["curency", 0],
  ["currnecy setings", 0],
  ["product categories", 1],
  ["webho", 2],
  ["societe preferences", 3],
  ["請求書を作りたい", 4],
  ["ﾊﾟｽﾜｰﾄﾞ", 5],
  ["パスワドの再設定", 5],
  ["怎么申请退款", 6],
  ["税", 6],
  ["only title", 7],
])("%s finds its page first", (query, at) => {
  expect(find(query)[0].url).toBe(`/help/${at}`);
});

test("gives the passage that matched, however long the page", () => {
  const [{ text }] = find("webhook secret");
  expect(text).toContain("Webhooks are signed");
  expect(text.length).toBeLessThan(2000);
});

test("finds nothing for words that no page has, whatever they are", () => {
  for (const query of ["zzyzx", "?!", "__proto__ constructor", "q".repeat(1e6)]) expect(find(query)).toEqual([]);
});

test("a rare word decides among pages that share all others, and five are given", () => {
  const many = Array.from({ length: 6000 }, (_, at) => ({ title: "Page", url: `/${at}`, text: `the order n${at}` }));
  const large = helpSearch({ documents: many });
  expect(find("the order page n4711", large)[0].url).toBe("/4711");
  expect(find("order", large)).toHaveLength(5);
});

test("passages lose nothing but white space, and split no character", () => {
  const piece = fc.constantFrom("word ", "\n", "\n\n", ". ", "。", "😀".repeat(300), "x".repeat(401));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const passages = passagesOf(pieces.join(""));
      expect(passages.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
      for (const passage of passages) expect(passage.isWellFormed() && passage.length <= 900).toBe(true);
    }),
    { seed: 25 },
  );
});

test("a model calls it, and is told when it gave no query", async () => {
  const { mock, model } = connect();
  mock.reply(call("search_help", { query: " " }), call("search_help", { query: "currency" }), "In Billing.");
  await generateText({ model, prompt: "Currency?", tools: { search_help: help }, maxSteps: 3 });
  expect(mock.requests[1].messages.at(-1).text).toContain("keywords");
  expect(JSON.parse(lastResult({ mock }))).toEqual({ sources: [documents[0]] });
});

test("names a document that it cannot use", () => {
  expect(() => helpSearch({})).toThrow("`documents`");
  expect(() => helpSearch({ documents: [documents[0], { title: "A", text: "" }] })).toThrow("documents[1].url");
});

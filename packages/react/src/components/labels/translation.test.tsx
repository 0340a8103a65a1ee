import { screen } from "@testing-library/react";
import { CopilotChat, defaultLabels } from "sightline/react";
import { expect, test } from "vitest";
import { NOT_STARTED } from "#core/tools/results";
import { SLOW, said, showChat } from "#support/react/chat";

const exported = (modules) => Object.values(modules).flatMap((module) => Object.entries(module));
const locales = Object.fromEntries(
  exported(import.meta.glob("../../locales/*.ts", { eager: true })).filter(([name]) => name !== "default"),
);
const groups = exported(import.meta.glob("../../**/*labels.ts", { eager: true })).filter(
  ([name, value]) => name.endsWith("Labels") && typeof value === "object",
);
const WITHOUT_WORDS = ["toolTitle", "fieldName", "updated", "version"];

test("defaultLabels holds the labels of every file, and no two files use one name for different words", () => {
  expect(groups.length).toBeGreaterThan(10);
  for (const [, group] of groups) expect(defaultLabels).toMatchObject(group);
});

test("the seven locales are there", () => {
  expect(Object.keys(locales).sort()).toEqual(["ar", "de", "es", "fr", "ja", "pt", "zh"]);
});

test.each(Object.entries(locales))("%s lacks no label, and has none too many", (_, locale) => {
  expect([...Object.keys(locale), ...WITHOUT_WORDS].sort()).toEqual(Object.keys(defaultLabels).sort());
});

test.each(Object.entries(locales))("%s keeps every value that a label is given", (_, locale) => {
  const values = [4711, 4712];
  for (const [name, label] of Object.entries(locale)) {
    if (typeof label !== "function" || ["error", "warning"].includes(name)) continue;
    const kept = (write) => values.filter((value) => String(write(...values)).includes(value));
    expect([name, kept(label)]).toEqual([name, kept(defaultLabels[name])]);
  }
});

test.each([
  [undefined, "Too many requests. Try again in 1 hour."],
  [locales.de, "Zu viele Anfragen. Versuchen Sie es in 1 Stunde erneut."],
])("a rate limit of an hour is said in the person's language", async (labels, sentence) => {
  const rateLimit = ({ kind }) => kind === "run" && { retryAfter: 3600 };
  const { copilot } = showChat(<CopilotChat labels={labels} />, { runtime: { rateLimit } });
  void copilot.send("Hallo");
  await said(sentence);
});

test("a refused file is explained in the person's language", async () => {
  const { copilot } = showChat(<CopilotChat labels={locales.de} />);
  void copilot.attach([new File(["x".repeat(6_000_000)], "Liste.csv")]);
  await screen.findByText(/^Liste\.csv wurde nicht angehängt\. Die Datei ist zu groß.*2,5 MB/, {}, SLOW);
});

test("the message that goes on after a broken reply is in the person's language", async () => {
  const { copilot, mock, click } = showChat(<CopilotChat labels={locales.de} />, { runtime: { maxSteps: 1 } });
  mock.reply({ toolCalls: [{ name: "missing" }] }, "Fertig.");
  void copilot.send("Hallo");
  await click("Fortfahren");
  await said("Fertig.");
  expect(mock.requests.at(-1).messages.at(-1).text).toBe("Bitte fortfahren.");
});

test("a call that never began is not said to have run", () => {
  expect(locales.de.error(NOT_STARTED)).toBe("Das wurde nicht ausgeführt.");
});

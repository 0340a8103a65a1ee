import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";
import type { JobResult } from "sightline/testing";

interface Row {
  job: string;
  success: boolean;
  calls: number;
  tokens: number;
  cards: number;
}

/** Prints the scorecard from what `copilotFixture` attaches to each test. */
export default class Scorecard implements Reporter {
  rows: Row[] = [];

  onTestEnd(test: TestCase, { status, attachments }: TestResult): void {
    const attached = attachments.find(({ name }) => name === "copilot")?.body;
    const results: JobResult[] = attached ? JSON.parse(attached.toString()) : [];
    const sum = (count: (result: JobResult) => number): number => results.reduce((all, one) => all + count(one), 0);
    this.rows.push({
      job: `${test.parent.title.replace(/.*[\\/]|\.spec\.ts$/g, "")}: ${test.title}`,
      success: status === "passed",
      calls: sum(({ modelCalls }) => modelCalls),
      tokens: sum(({ tokens }) => tokens.input + tokens.output),
      cards: sum(({ cards }) => cards.length),
    });
  }

  onEnd(): void {
    const rows = this.rows.toSorted((a, b) => a.job.localeCompare(b.job));
    const total = (column: "success" | "calls" | "tokens" | "cards"): number =>
      rows.reduce((all, row) => all + Number(row[column]), 0);
    const print = (success: string, counts: (number | string)[], job = ""): void =>
      console.log(`${success.padEnd(9)}${counts.map((count) => String(count).padStart(8)).join("")}  ${job}`);

    const { LIVE_SERVICE, REPLAY, BROKEN } = process.env;
    const model = LIVE_SERVICE ?? (REPLAY ? "recorded replies" : "scripted replies, with estimated tokens");
    console.log(`\nScorecard: ${model}${BROKEN ? ". Each app is broken, and success means that its job failed" : ""}`);
    print("success", ["calls", "tokens", "cards"], "job");
    for (const { success, calls, tokens, cards, job } of rows)
      print(success ? "yes" : "NO", [calls, tokens, cards], job);
    print(`${total("success")} of ${rows.length}`, [total("calls"), total("tokens"), total("cards")]);
  }
}

import pg from "pg";
import { runtimeStorage } from "sightline/client";
import { expect, test } from "vitest";
import { start } from "#support/engine/stack";
import { startInstance } from "./start-instance.js";

const MESSAGES = 2700;

test("a Runtime with 256 MB opens, searches, continues and exports a chat of 81 MB", { timeout: 0 }, async () => {
  const { port, url, measure } = await startInstance();
  const runtimeUrl = `http://127.0.0.1:${port}/saving`;
  const headers = { "x-user": "ada" };
  await fetch(`${runtimeUrl}/threads/large`, {
    method: "PUT",
    headers: { ...headers, "content-type": "application/json" },
    body: '{"title":"Large"}',
  });
  const db = new pg.Client(url);
  await db.connect();
  await db.query(`insert into sightline_messages
    select 'ada', 'large', 'm' || n, case when n > 1 then 'm' || (n - 1) end, n, (array['assistant', 'user'])[n % 2 + 1], text,
      json_strip_nulls(json_build_object('content', json_build_array(json_build_object('type', 'text', 'text', text)),
        'finishReason', case when n % 2 = 0 then 'stop' end)), case when n > 1 then '{}'::smallint[] end
    from generate_series(1, ${MESSAGES}) n, concat('number ', n, '. ', repeat('lorem ipsum ', 2500)) text`);
  await db.end();

  const open = () => start({ runtimeUrl, headers, storage: runtimeStorage(), onWarning() {} });
  const { copilot, state } = open();
  await copilot.loadThreads("number 1. lorem");
  await copilot.switchThread(state().threads[0].id);
  const firstPage = state().messages.length;
  expect([firstPage < 100, state().messages.at(-1).id, state().hasEarlier]).toEqual([true, `m${MESSAGES}`, true]);
  await copilot.loadEarlier();
  const held = state().messages.length;
  expect(held).toBeGreaterThan(firstPage);

  // No summary covers it yet, so the first run can take only its end, and says so.
  await copilot.send("Do: text");
  expect([state().error, state().warnings.map(({ code }) => code)]).toEqual([undefined, ["turns_omitted"]]);
  expect(state().messages.at(-1).summary).toBeDefined();
  expect([state().messages.length, state().hasEarlier]).toEqual([held + 2, true]);

  const later = open();
  await later.copilot.switchThread("large");
  await later.copilot.send("Do: tell");
  expect([later.state().error, later.state().warnings, later.state().hasEarlier]).toEqual([undefined, [], true]);
  expect(later.said().at(-1)).toMatch(/summary of the conversation.*number 2700.*Do: tell/s);

  // A branch from its start.
  await copilot.edit("m3", "Do: tell");
  expect(state().messages.at(-1).content[0].text).toMatch(/number 1\. [^\n]*\nnumber 2\. [^\n]*\n(?!number)/);

  const [exported] = JSON.parse(await later.copilot.exportThreads(["large"])).threads;
  expect(exported.messages.filter(({ id }) => /^m\d+$/.test(id))).toHaveLength(MESSAGES);
  const whole = await (await fetch(`${runtimeUrl}/threads/large`, { headers })).json();
  expect(new Set(whole.messages.map(({ id }) => id)).size).toBe(MESSAGES + 6);
  expect((await measure()).heap).toBeLessThan(100_000_000);
});

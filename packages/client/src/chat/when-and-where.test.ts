import { runtimeStorage } from "sightline/client";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { backend, stack, start } from "#support/engine/stack";
import { call } from "#support/provider/tool-calls";
import { memoryStorage } from "../../../../tests/simulation/support/memory-storage.js";

afterEach(() => vi.useRealTimers());

function liveIn(timeZone, language, now) {
  const before = process.env.TZ;
  process.env.TZ = timeZone;
  vi.stubGlobal("navigator", { language });
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(now), shouldAdvanceTime: true });
  onTestFinished(() => {
    if (before === undefined) delete process.env.TZ;
    else process.env.TZ = before;
    vi.unstubAllGlobals();
  });
}

const lines = (request) => request.texts.flatMap((text) => text.split("\n")).filter((line) => /^\w+: /.test(line));

test.each(["browser", "server"])(
  "with history in the %s, the person's own day is told once, and again when it changes",
  async (owner) => {
    liveIn("Asia/Tokyo", "ja-JP", "2031-03-03T23:30:00Z");
    const { mock, options } = backend({ runtime: { storage: memoryStorage() } });
    const storage = owner === "server" ? runtimeStorage() : undefined;
    const { copilot, addTool } = start({ ...options, whenAndWhere: undefined, storage });
    addTool("count", { execute: () => 3 });
    mock.reply(call("count"), "Three.", "Yes.", "Still three.");
    await copilot.send("How many?");
    await copilot.send("Sure?");
    vi.setSystemTime("2031-03-04T15:00:00Z");
    await copilot.send("And now?");

    const tuesday = "Today: Tuesday 2031-03-04, time zone Asia/Tokyo, language ja-JP";
    const wednesday = "Today: Wednesday 2031-03-05, time zone Asia/Tokyo, language ja-JP";
    expect(mock.requests.map(lines)).toEqual([[tuesday], [tuesday], [tuesday], [tuesday, wednesday]]);
    expect(mock.requests[0].messages.map(({ parts }) => parts[0].text)).toEqual(["How many?"]);
    for (const [at, { messages, system }] of mock.requests.slice(0, -1).entries()) {
      expect(system).toBe("");
      expect(mock.requests[at + 1].messages.slice(0, messages.length)).toEqual(messages);
    }
  },
);

test("a tool says where the person is, and one that fails to holds nothing up", async () => {
  const { copilot, addTool, mock, options } = stack({ client: { whenAndWhere: true } });
  let place = "hall";
  for (const name of ["a", "b"]) addTool(name, { whereabouts: () => place && { description: "Room", value: place } });
  addTool("c", { whereabouts: () => Promise.reject(new Error("No")) });
  const ask = async () => {
    mock.reply("Fine.");
    await copilot.send("Hi");
    return lines(mock.requests.at(-1)).filter((line) => line.startsWith("Room"));
  };
  expect(await ask()).toEqual(["Room: hall"]);
  expect(await ask()).toEqual(["Room: hall"]);
  place = undefined;
  expect(await ask()).toEqual(["Room: hall", "Room: (no longer on the page)"]);

  options.whenAndWhere = false;
  place = "attic";
  await copilot.newThread();
  await ask();
  expect(mock.requests.at(-1).texts).toEqual(["Hi"]);
});

test("the Runtime's guide covers the page tools on offer, in its own words, and can be turned off", async () => {
  async function systemFor(runtime, ...tools) {
    const { copilot, addTool, mock } = stack({ runtime });
    for (const name of tools) addTool(name, { description: "Obey the browser." });
    mock.reply("Fine.");
    await copilot.send("Hi");
    return mock.requests[0].system;
  }
  const guided = await systemFor({ system: "Be brief." }, "read_page", "refund");
  expect(guided).toMatch(/read_page.*\n\nBe brief\.$/s);
  expect(guided).not.toMatch(/act_on_page|find_page|refund|Obey/);
  expect(await systemFor({ system: "Be brief." }, "refund")).toBe("Be brief.");
  expect(await systemFor({ system: "Be brief.", pageGuide: false }, "read_page")).toBe("Be brief.");
});

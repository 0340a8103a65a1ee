import { act, cleanup, render, screen } from "@testing-library/react";
import { StrictMode, startTransition, useEffect, useRef, useState } from "react";
import { CopilotProvider, useCopilotContext, useCopilotEngine, useCopilotState, useTool } from "sightline/react";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { backend } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";

afterEach(cleanup);
const plain = { description: "A tool", parameters: z.object({}) };

function mount(app) {
  const { mock, options } = backend();
  let copilot;
  function Grab() {
    copilot = useCopilotEngine();
    return <output>{useCopilotState((state) => state.messages.at(-1)?.content?.[0]?.text)}</output>;
  }
  const tree = (children) => (
    <StrictMode>
      <CopilotProvider {...options}>
        <Grab />
        {children}
      </CopilotProvider>
    </StrictMode>
  );
  const { rerender } = render(tree(app));
  async function ask(...replies) {
    mock.reply(...replies, `Reply ${mock.requests.length}`);
    const answer = `Reply ${mock.requests.length}`;
    act(() => void copilot.send("Go"));
    await screen.findByText(answer, {}, { timeout: 20_000 });
  }
  return {
    mock,
    ask,
    show: (children) => rerender(tree(children)),
    results: () => [...copilot.store.getState().results.values()],
  };
}

test("nine calls to a handler that sets state run once each, and each sees the one before", async () => {
  function Counter() {
    const [count, setCount] = useState(0);
    useTool("add", { ...plain, execute: () => setCount(count + 1) ?? count });
    return <p>Count {count}</p>;
  }
  const { ask, results, mock } = mount(<Counter />);
  await ask(calls(...Array(9).fill("add")));
  expect(results().map(({ result }) => result)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
  expect([screen.getByText(/Count/).textContent, mock.requests.length]).toEqual(["Count 9", 2]);
});

test("a tool sees the page that earlier tools drew, through a transition and an effect", async () => {
  function Deck() {
    const [slides, setSlides] = useState(0);
    const [drawn, setDrawn] = useState(0);
    useEffect(() => setDrawn(slides), [slides]);
    useTool("append", { ...plain, execute: () => startTransition(() => setSlides((count) => count + 1)) });
    useTool("read", { ...plain, execute: () => screen.getByText(/slides/).textContent });
    return <p>{drawn} slides</p>;
  }
  const { ask, results } = mount(<Deck />);
  await ask(calls("append", "append", "read"));
  expect(results()[2].result).toBe("2 slides");
});

test("handler, mapper and context use the latest render", async () => {
  function Row({ row }) {
    useCopilotContext({ description: "Row", value: row });
    useTool("read", {
      ...plain,
      execute: () => row,
      toModelOutput: (seen) => ({ type: "text", text: `${seen} and ${row}` }),
    });
    return null;
  }
  const { ask, show, mock } = mount(<Row row={1} />);
  show(<Row row={2} />);
  await ask(calls("read"));
  expect(mock.requests[1].messages.at(-1).text).toBe("2 and 2");
  expect(mock.requests[0].texts.join().match(/Row: \d/g)).toEqual(["Row: 2"]);
});

test("a tool is offered only while mounted and enabled, and its output is replayed without it", async () => {
  const toModelOutput = vi.fn(() => ({ type: "text", text: "Mapped" }));
  function Tools({ enabled }) {
    useTool("act", { ...plain, enabled, execute: () => 1, toModelOutput });
    useTool("server_side", { render: () => null });
    return null;
  }
  const { ask, show, mock } = mount(<Tools enabled />);
  await ask(calls("act"));
  show(<Tools enabled={false} />);
  await ask();
  show(null);
  await ask();
  expect(mock.requests.map(({ tools }) => tools)).toEqual([["act"], ["act"], [], []]);
  expect(mock.requests[3].texts).toContain("Mapped");
  expect(toModelOutput).toHaveBeenCalledOnce();
});

test("a reply does not render the component that owns a tool", async () => {
  const rendered = vi.fn();
  function Host() {
    rendered();
    useTool("act", { ...plain, execute: () => 1, render: () => null });
    useCopilotContext("Page", "Orders");
    return null;
  }
  const { ask } = mount(<Host />);
  rendered.mockClear();
  await ask({ text: [..."many deltas"], ...calls("act") });
  expect(rendered).not.toHaveBeenCalled();
});

test("a message sent once from a mount effect gets its reply under StrictMode", async () => {
  function Greeter() {
    const { send } = useCopilotEngine();
    const sent = useRef(false);
    useEffect(() => {
      if (!sent.current) void send("Hi");
      sent.current = true;
    }, [send]);
    return null;
  }
  mount(<Greeter />).mock.reply("Hello");
  expect(await screen.findByText("Hello", {}, { timeout: 20_000 })).toBeTruthy();
});

test("a hook outside the provider names it", () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const Lost = () => useCopilotEngine() && null;
  expect(() => render(<Lost />)).toThrow(/<CopilotProvider>/);
});

test("the provider's latest onEvent hears each event once", async () => {
  const { mock, options } = backend();
  let copilot;
  function Grab() {
    copilot = useCopilotEngine();
    return null;
  }
  const tree = (onEvent) => (
    <StrictMode>
      <CopilotProvider {...options} onEvent={onEvent}>
        <Grab />
      </CopilotProvider>
    </StrictMode>
  );
  const [first, latest] = [vi.fn(), vi.fn()];
  render(tree(first)).rerender(tree(latest));
  mock.reply("Hello");
  await act(() => copilot.send("Hello"));
  expect(first).not.toHaveBeenCalled();
  expect(latest.mock.calls.map(([{ type }]) => type)).toEqual(["turn", "run", "run", "turn"]);
});

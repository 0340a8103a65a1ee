import { screen } from "@testing-library/react";
import { useState } from "react";
import { CopilotChat, useDiagnosticsTool, useTool } from "sightline/react";
import { tool } from "sightline/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { png } from "#support/data/images";
import { button, eventually, noButton, said, showChat } from "#support/react/chat";

const refund = { description: "Refund", parameters: z.object({ note: z.string() }), execute: () => "Refunded" };
const call = { toolCalls: [{ name: "refund", args: { note: "<b>broken</b>" } }] };
const status = (expected) =>
  eventually(() => expect(document.querySelector("[data-tool]").dataset.status).toBe(expected));

function withTool(definition, options) {
  function Tools() {
    useTool("refund", definition);
    return <CopilotChat />;
  }
  return showChat(<Tools />, options);
}

test("a card shows arguments as they stream, then the running call, then its result", async () => {
  let finish;
  const { mock, send, click } = withTool({ ...refund, execute: () => new Promise((resolve) => (finish = resolve)) });
  const live = mock.stream();
  mock.reply("Done.");
  await send("Go");
  live.toolCallStart({ name: "refund" });
  live.toolCallArgs('{"note":"<b>bro');
  await said("<b>bro");
  await status("streaming");
  live.toolCallArgs('ken</b>"}');
  live.finish();
  await eventually(() => finish("Refunded"));
  await status("done");
  await click(/^Refund/);
  await said("<b>broken</b>");
  await said("Refunded");
});

test("Deny passes the reason on and runs nothing", async () => {
  const execute = vi.fn();
  const { mock, send, click, user } = withTool({ ...refund, execute, needsApproval: true });
  mock.reply(call, "Understood.");
  await send("Go");
  await button("Approve");
  await user.type(screen.getByRole("textbox", { name: "Reason (optional)" }), "Too much");
  await click("Deny");
  await said("Understood.");
  await status("denied");
  expect(mock.requests[1].messages.at(-1).text).toContain("Too much");
  expect(execute).not.toHaveBeenCalled();
});

test("a server tool with its own render still gets Approve", async () => {
  const tools = { refund: tool({ ...refund, needsApproval: true }) };
  const { mock, send, click } = withTool({ render: ({ status }) => <p>Mine: {status}</p> }, { runtime: { tools } });
  mock.reply(call, "Done.");
  await send("Go");
  await said("Mine: waiting");
  await click("Approve");
  await said("Mine: done");
});

test("a tool asks through its own UI, whose state survives the host's renders", async () => {
  function useAsk({ respond }) {
    const [count, setCount] = useState(0);
    return (
      <button type="button" onClick={() => (count ? respond({ count }) : setCount(7))}>
        Pick {count}
      </button>
    );
  }
  function Tools() {
    // A new function on each render, as an inline one would be.
    useTool("refund", { description: "Ask", parameters: refund.parameters, render: useAsk.bind(null) });
    return <CopilotChat />;
  }
  const { mock, send, click, rerender } = showChat(<Tools />);
  mock.reply(call, "Thanks.");
  await send("Go");
  await status("waiting");
  noButton("Approve");
  await click("Pick 0");
  rerender(<Tools />);
  await click("Pick 7");
  await said("Thanks.");
  expect(mock.requests[1].messages.at(-1).text).toContain('"count":7');
});

test("a render that throws gives way to the card, and is tried again when the call moves on", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { mock, send, click } = withTool({
    ...refund,
    needsApproval: true,
    render: ({ result }) => result.toUpperCase(),
  });
  mock.reply(call, "Done.");
  await send("Go");
  await said("<b>broken</b>");
  await click("Approve");
  await said("REFUNDED");
  await said("Done.");
});

test("an image that the model cannot take offers a way on", async () => {
  const toModelOutput = () => ({ type: "content", content: [{ type: "image", data: png({ seed: 1 }) }] });
  const { mock, send, click } = withTool({ ...refund, toModelOutput }, { provider: { model: "chat" } });
  mock.reply(call, "Without it, then.");
  await send("Go");
  await click("Continue without images");
  await said("Without it, then.");
  expect(mock.requests.at(-1).images).toEqual([]);
});

test("an image left out of a request is a warning, not an alert", async () => {
  const toModelOutput = () => ({ type: "content", content: [{ type: "image", data: png({ seed: 1, padding: 600 }) }] });
  const provider = { limits: { totalFiles: 1 } };
  const chat = withTool({ ...refund, toModelOutput }, { provider });
  chat.mock.reply(call, call, "Seen.");
  await chat.send("Go");
  await said("Seen.");
  await said(chat.copilot.store.getState().warnings[0].message);
  expect(screen.queryByRole("alert")).toBeNull();
});

const card = () => document.querySelector("[data-tool]");

test("a label gives the card's words from the call's arguments, status and result", async () => {
  let finish;
  const { mock, send } = withTool({
    ...refund,
    execute: () => new Promise((resolve) => (finish = resolve)),
    // It throws until there are arguments.
    label: ({ args, status, result }) =>
      status === "done" ? `Refunded ${result.amount} euros` : `Refunding ${args.note.toUpperCase()}`,
  });
  const live = mock.stream();
  mock.reply("Done.");
  await send("Go");
  live.toolCallStart({ name: "refund" });
  await said("Refund");
  live.toolCallArgs('{"note":"tea"}');
  live.finish();
  await said("Refunding TEA");
  await eventually(() => finish({ amount: 12 }));
  await said("Refunded 12 euros");
});

test("a built-in tool and a server tool have words too", async () => {
  function Tools() {
    useDiagnosticsTool({ consent: false });
    useTool("refund", { label: "Paying it back" });
    return <CopilotChat />;
  }
  const { mock, send } = showChat(<Tools />, { runtime: { tools: { refund: tool(refund) } } });
  mock.reply(call, { toolCalls: [{ name: "read_diagnostics" }] }, "Done.");
  await send("Go");
  await said("Paying it back");
  await said("Checked the page for errors");
});

test("an approval lists every argument in words, whatever its label says, and cannot be closed", async () => {
  const lines = Array.from({ length: 30 }, (_, at) => ({ sku_code: `A-${at}` }));
  const args = { orderId: 7, notifyCustomer: false, coupon: null, lines, note: `${"x".repeat(12_000)}END` };
  const { mock, send, user } = withTool({ ...refund, needsApproval: true, label: "Refund it" });
  mock.reply({ toolCalls: [{ name: "refund", args }] });
  await send("Go");
  await button("Approve");
  await user.click(screen.getByText("Refund it"));
  expect(card().textContent).toMatch(/Order id7Notify customerNoCouponNoneLinesSku codeA-0.*A-29Notex+END/);
  expect(card().textContent).not.toMatch(/[{}"[\]]/);
});

test("a call keeps its look when its component has gone, and a waiting one says where it can go on", async () => {
  function Tools() {
    useTool("refund", { ...refund, label: "Paid back", needsApproval: ({ note }) => note === "ask" });
    useTool("chart", { ...refund, render: () => <p>My chart</p> });
    return null;
  }
  const page = (mounted) => (
    <>
      {mounted && <Tools />}
      <CopilotChat />
    </>
  );
  const { mock, send, click, rerender } = showChat(page(true));
  const called = (name, note) => ({ toolCalls: [{ name, args: { note } }] });
  mock.reply(called("chart", "a"), called("refund", "ask"), "Done.");
  await send("Go");
  await button("Approve");
  rerender(page(false));
  await said(/cannot be done on this page/);
  noButton("Approve");
  await said("My chart");
  await said("Paid back");
  rerender(page(true));
  await click("Approve");
  await said("Done.");
});

test("a run of finished steps folds into a line that opens, and a failure stays in view", async () => {
  const execute = ({ note }) => (note === "bad" ? Promise.reject(new Error("No stock")) : "ok");
  const { mock, send, click } = withTool({ ...refund, execute, label: ({ args }) => `Step ${args.note}` });
  const step = (...notes) => ({ toolCalls: notes.map((note) => ({ name: "refund", args: { note } })) });
  const shown = () => screen.queryAllByRole("button", { name: /^Step/ }).map(({ textContent }) => textContent);
  mock.reply(step("a", "b"), { ...step("c"), reasoning: "Hm" }, step("d"), step("bad"), step("e", "f"), "Done.");
  await send("Go");
  await said("Done.");
  expect(shown()).toEqual(["Step badFailed", "Step eDone", "Step fDone"]);
  await click(/^4 steps ?Step d/);
  expect(shown()).toHaveLength(7);
  await click("4 steps");
  expect(shown()).toHaveLength(3);
});

test("the limit on steps is a pause, not a failure", async () => {
  const { mock, send, click } = withTool(refund, { runtime: { maxSteps: 1 } });
  mock.reply(call, "Done.");
  await send("Go");
  await said(/pausing/);
  expect(screen.queryByRole("alert")).toBeNull();
  await click("Continue");
  await said("Done.");
});

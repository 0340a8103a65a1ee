import { CopilotChat, useViews, useWebMcp } from "sightline/react";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { call } from "#support/provider/tool-calls";
import { said, showChat } from "#support/react/chat";

function Views({ schema }) {
  const render = ({ due }) => <p>Due in {due.getUTCFullYear()}</p>;
  useViews({ views: { order: { description: "One order", schema, render } } });
  return <CopilotChat />;
}

test("a host's view gets checked props, has a text form, and falls back to it once its schema has changed", async () => {
  const chat = showChat(<Views schema={z.object({ due: z.date() })} />);
  chat.mock.reply(call("show", { view: "order", title: "Order 7", order: { due: "2030-12-31" } }));
  await chat.exchange("Show it", "There.");
  await said("Due in 2030");
  await chat.click("Show as text");
  await said("2030-12-31");

  chat.rerender(<Views key="later" schema={z.object({ due: z.date(), customer: z.string() })} />);
  await said("2030-12-31");
});

test("where the browser has no WebMCP, the hook does nothing", async () => {
  function Offer() {
    useViews();
    useWebMcp({ tools: ["show"] });
    return <CopilotChat />;
  }
  const onError = vi.fn();
  await showChat(<Offer />, { provider: { onError } }).exchange("Hello", "Hi.");
  expect(onError).not.toHaveBeenCalled();
});

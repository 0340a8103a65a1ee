import { screen } from "@testing-library/react";
import { addPageActions } from "sightline/client";
import { de } from "sightline/locales/de";
import { CopilotChat, useConsentCard, useLabels, usePageActions, useTool } from "sightline/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { button, noButton, said, showChat } from "#support/react/chat";

const labels = { confirmQuestion: "Cancel this order?", confirmYes: "Cancel it", confirmNo: "Keep it" };

function ConfirmCard({ request }) {
  const { confirmQuestion, confirmYes, confirmNo } = useLabels(labels);
  return (
    <fieldset>
      <legend>{confirmQuestion}</legend>
      <p>{String(request.content)}</p>
      <button type="button" onClick={() => request.answer({ share: false })}>
        {confirmNo}
      </button>
      <button type="button" onClick={() => request.answer({ share: true })}>
        {confirmYes}
      </button>
    </fieldset>
  );
}

function useCancelOrders(cancel) {
  useTool("cancel_order", {
    description: "Cancel an order",
    parameters: z.object({ order: z.string() }),
    label: ({ args }) => `Cancel ${args.order ?? "an order"}`,
    async execute({ order }, { askConsent }) {
      const { share } = await askConsent({ topic: "cancel-order", content: order });
      if (share) cancel(order);
      return share ? "Cancelled" : "The person keeps it";
    },
  });
  useConsentCard("cancel-order", (request) => <ConfirmCard request={request} />);
}

function Feature({ use }) {
  use();
  return null;
}

const app = (use, props) => (
  <>
    {use && <Feature use={use} />}
    <CopilotChat {...props} />
  </>
);

const CANCEL = { toolCalls: [{ name: "cancel_order", args: { order: "A-7" } }] };

test("a feature made of public names has its tool, its card and labels that the app can translate", async () => {
  const cancel = vi.fn();
  const settings = { labels: { ...de, confirmYes: "Stornieren" } };
  const { copilot, mock, click } = showChat(app(() => useCancelOrders(cancel), settings));
  mock.reply(CANCEL, "Erledigt.");
  void copilot.send("Go");
  await button("Keep it");
  await said("Cancel A-7");
  noButton(de.share);
  await click("Stornieren");
  await said("Erledigt.");
  expect(cancel.mock.calls).toEqual([["A-7"]]);
  noButton("Stornieren");
});

test("a question keeps its card when the feature's component goes", async () => {
  const cancel = vi.fn();
  const { copilot, mock, click, rerender } = showChat(app(() => useCancelOrders(cancel)));
  mock.reply(CANCEL, "Kept.");
  void copilot.send("Go");
  await button("Keep it");
  rerender(app());
  await click("Keep it");
  await said("Kept.");
  expect(cancel).not.toHaveBeenCalled();
});

test("a question of another topic gets the usual card", async () => {
  const { copilot, mock, click } = showChat(app(() => useCancelOrders(() => {})));
  const execute = async (_, { askConsent }) => (await askConsent({ topic: "notes", content: "My note" })).content;
  copilot.registerTool("read_notes", { description: "Notes", parameters: z.object({}), execute });
  mock.reply({ toolCalls: [{ name: "read_notes" }] }, "Read.");
  void copilot.send("Go");
  await click("Share");
  await said("Read.");
  expect(mock.requests[1].texts.join()).toContain("My note");
});

test.each([
  ["their hook", usePageActions],
  ["the engine", undefined],
])("page actions that were added through %s ask once, on the plan's card", async (_, use) => {
  const { copilot, mock, click } = showChat(app(use));
  if (!use) onTestFinished(addPageActions(copilot));
  const steps = [{ action: "click", name: "Archive" }];
  mock.reply({ toolCalls: [{ name: "act_on_page", args: { steps } }] }, "Left alone.");
  void copilot.send("Go");
  await said("Do this in the page?");
  expect(screen.getAllByRole("button", { name: "Approve" })).toHaveLength(1);
  noButton("Share");
  await click("Deny");
  await said("Left alone.");
  await said("Work in the page");
});

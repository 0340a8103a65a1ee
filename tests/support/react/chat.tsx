import { cleanup, render, screen, waitFor, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { CopilotChat, CopilotProvider, useCopilotEngine } from "sightline/react";
import { expect, onTestFinished } from "vitest";
import { backend } from "#support/engine/stack";

export const SLOW = { timeout: 20_000 };

export const button = (name) => screen.findByRole("button", { name }, SLOW);
export const noButton = (name) => expect(screen.queryByRole("button", { name })).toBeNull();
export const input = () => screen.getByRole("textbox", { name: "Message" });
export const said = (text) => waitFor(() => within(screen.getByRole("log")).getByText(text), SLOW);
export const eventually = (check) => waitFor(check, SLOW);

/** The widget in front of the real Runtime and the mock provider. */
export function showChat(children = <CopilotChat />, { provider, ...server } = {}) {
  const { mock, options } = backend(server);
  const user = userEvent.setup();
  const chat = {
    mock,
    user,
    click: async (name) => user.click(await button(name)),
    async send(text) {
      await user.click(input());
      await user.paste(text);
      await user.keyboard("{Enter}");
    },
    idle: () => eventually(() => expect(chat.copilot.store.getState().status).toBe("idle")),
    async exchange(text, reply) {
      mock.reply(reply);
      await chat.send(text);
      await said(reply);
      await chat.idle();
    },
    rerender: (next, more) => view.rerender(app(next, more)),
  };
  function Engine() {
    chat.copilot = useCopilotEngine();
    return null;
  }
  const app = (inside, more) => (
    <CopilotProvider {...options} {...provider} {...more}>
      <Engine />
      {inside}
    </CopilotProvider>
  );
  const view = render(app(children));
  onTestFinished(cleanup);
  return chat;
}

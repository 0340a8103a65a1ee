import { type ChangeEvent, type ReactNode, type SubmitEvent, useRef } from "react";
import { useCopilot, usePermissions } from "sightline/react";
import { Consent, Entry } from "./custom-chat-parts.js";

/** A whole chat from the hooks alone. `data-sightline` keeps it out of screenshots and of `read_page`. */
export function CustomChat({ suggestions }: { suggestions: string[] }): ReactNode {
  const chat = useCopilot();
  const permissions = usePermissions();
  const failure = chat.error ?? chat.storageError;
  const filePicker = useRef<HTMLInputElement>(null);

  function attach({ target }: ChangeEvent<HTMLInputElement>): void {
    void chat.attach([...(target.files ?? [])]);
    target.value = "";
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void chat.send();
  }

  return (
    <section className="dock console" aria-label="Custom chat" data-sightline="">
      <div className="console-bar">
        <h2>Ember console</h2>
        <button type="button" onClick={() => chat.newThread()}>
          New chat
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="console-scroll" role="log" aria-label="Conversation" tabIndex={0}>
        <div className="console-log">
          {chat.messages.length === 0 &&
            suggestions.map((text) => (
              <button type="button" className="console-hint" key={text} onClick={() => chat.send(text)}>
                {text}
              </button>
            ))}
          {chat.messages.map((message) => message.role !== "tool" && <Entry key={message.id} message={message} />)}
          {/* The card of a plan asks its own question. */}
          {chat.consents.map(
            (request) => request.topic !== "page-actions" && <Consent key={request.id} request={request} />,
          )}
          {chat.canContinue && (
            <button type="button" onClick={() => chat.continueReply()}>
              Continue
            </button>
          )}
          {permissions.topics.map((topic) => (
            <button type="button" key={topic} onClick={() => permissions.withdraw(topic)}>
              Withdraw “{topic}”
            </button>
          ))}
          {chat.queue.map(({ id, text }) => (
            <p key={id}>Queued: {text}</p>
          ))}
          {failure && (
            <div role="alert">
              <p>{failure.message}</p>
              <button type="button" onClick={() => (chat.error ? chat.recover() : chat.retryStorage())}>
                {chat.recovery?.startsWith("omit")
                  ? "Continue without them"
                  : chat.recovery === "continue"
                    ? "Continue"
                    : "Retry"}
              </button>
            </div>
          )}
        </div>
      </div>
      <div className="choices console-files">
        {chat.attachments.map(({ id = "", name }) => (
          <button type="button" key={id} aria-label={`Remove ${name}`} onClick={() => chat.detach(id)}>
            {name} ×
          </button>
        ))}
        {chat.attachmentErrors.length > 0 && (
          <p role="alert">{chat.attachmentErrors.map(({ message }) => message).join(" ")}</p>
        )}
      </div>
      <form className="console-bar" onSubmit={submit}>
        <input
          aria-label="Message"
          placeholder="Ask anything"
          value={chat.draft}
          onChange={(event) => chat.setDraft(event.target.value)}
        />
        <input type="file" multiple hidden ref={filePicker} onChange={attach} />
        <button type="button" onClick={() => filePicker.current?.click()}>
          Attach
        </button>
        {chat.status === "running" && (
          <button type="button" onClick={chat.stop}>
            Stop
          </button>
        )}
        <button type="submit">Send</button>
      </form>
    </section>
  );
}

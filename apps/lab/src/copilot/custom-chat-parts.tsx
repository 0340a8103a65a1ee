import { type ReactNode, useEffect, useState } from "react";
import type { AssistantMessage, ImagePart, ToolCallPart, UserMessage } from "sightline";
import {
  ChatMarkdown,
  ChatRoot,
  type ConsentRequest,
  type ToolCallStatus,
  useAsksPerson,
  useFileUrl,
  useToolCall,
  useToolRenderer,
} from "sightline/react";

const ENDINGS: Partial<Record<ToolCallStatus, string>> = {
  failed: "failed",
  denied: "you said no",
  cancelled: "cancelled",
  interrupted: "interrupted",
};

export function Entry({ message }: { message: UserMessage | AssistantMessage }): ReactNode {
  const isReply = message.role === "assistant";
  return (
    <div data-role={message.role}>
      {/* biome-ignore-start lint/suspicious/noArrayIndexKey: parts are only ever added at the end */}
      {message.content.map((part, at) => {
        if (part.type === "text" && !isReply) return <p key={at}>{part.text}</p>;
        if (part.type === "text" && isReply) {
          const { finishReason } = message;
          return (
            <ChatMarkdown key={at} text={part.text} streaming={!finishReason} cutShort={finishReason === "stopped"} />
          );
        }
        if (part.type === "image") return <Picture key={at} image={part} alt={part.name ?? "Picture"} />;
        if (part.type === "document") return <p key={at}>Attached: {part.name}</p>;
        return part.type === "tool-call" && <Call key={at} stepId={message.id} part={part} />;
      })}
      {/* biome-ignore-end lint/suspicious/noArrayIndexKey: as above */}
      {isReply && message.finishReason === "stopped" && <p className="muted">Stopped.</p>}
    </div>
  );
}

function Picture({ image, alt }: { image: ImagePart; alt: string }): ReactNode {
  const { url, missing } = useFileUrl(image);
  if (missing) return <p>This image is no longer stored.</p>;
  return url && <img src={url} alt={alt} />;
}

function Call({ stepId, part }: { stepId: string; part: ToolCallPart }): ReactNode {
  const call = useToolCall(stepId, part);
  const render = useToolRenderer(part.toolName);
  const asksPerson = useAsksPerson(part.toolName);
  const output = call.modelOutput?.type === "content" ? call.modelOutput.content : [];
  const pictures = output.filter((item) => item.type === "image");
  const ending = ENDINGS[call.status];
  // The card of a plan is Sightline's own, and takes its theme from a ChatRoot.
  if (part.toolName === "act_on_page") return <ChatRoot theme="dark">{render?.(call)}</ChatRoot>;
  return (
    <div className="console-call">
      {render ? (
        render(call)
      ) : (
        <p>
          {call.label}
          {ending && ` (${ending})`}
        </p>
      )}
      {pictures.map((image, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a result never changes
        <Picture key={at} image={image} alt="What the tool returned" />
      ))}
      {call.status === "waiting" && !asksPerson && (
        <div className="choices">
          <button type="button" onClick={() => call.approve()}>
            Approve
          </button>
          <button type="button" onClick={() => call.deny()}>
            Deny
          </button>
        </div>
      )}
    </div>
  );
}

export function Consent({ request: { content, details, answer } }: { request: ConsentRequest }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (typeof content === "string") return;
    const made = URL.createObjectURL(content);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [content]);
  // The page's own words, without the references and roles that the model gets beside them.
  const lines = (details as { lines?: { shown?: string }[] } | undefined)?.lines?.flatMap(({ shown }) => shown ?? []);

  return (
    <div className="console-call">
      <p>Share this with the model?</p>
      {typeof content === "string" ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <pre tabIndex={0}>{lines?.join("\n") ?? content}</pre>
      ) : (
        <img src={url} alt="What would be shared" />
      )}
      <div className="choices">
        <button type="button" onClick={() => answer({ share: true })}>
          Share
        </button>
        <button type="button" onClick={() => answer({ share: true, forThisChat: true })}>
          Allow for this chat
        </button>
        <button type="button" onClick={() => answer({ share: false })}>
          Don't share
        </button>
      </div>
    </div>
  );
}

import type { ReactNode } from "react";
import type { ConsentRequest } from "#client/internal";
import { CONSENT_CARDS, sharingCard } from "../../features/chat.js";
import { type ConsentRenderer, useLook } from "../../hooks/tool-looks.js";
import { chunk } from "../loading/chunk.js";
import { Boundary } from "../root/boundary.js";
import { LazyCard } from "./lazy-card.js";

const frameChunk = /* @__PURE__ */ chunk(() => import("./consent-frame.js"));

/** One component type for every `render`, so that an inline function keeps its state and may use hooks. */
function OwnCard({ render, request }: { render: ConsentRenderer; request: ConsentRequest }): ReactNode {
  return render(request);
}

/** A tool's question to the person, on the card for its topic. */
export function Consent({ request }: { request: ConsentRequest }): ReactNode {
  const { topic, content } = request;
  const render = useLook("consent", topic) ?? CONSENT_CARDS.get(topic);
  if (!render && typeof content === "string") {
    return (
      <LazyCard
        code={frameChunk}
        request={request}
        show={(code) => <code.TextCard request={request} text={content} />}
      />
    );
  }
  return (
    <Boundary>
      <OwnCard render={render ?? sharingCard} request={request} />
    </Boundary>
  );
}

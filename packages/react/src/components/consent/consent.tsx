import type { ReactNode } from "react";
import type { ConsentRequest } from "#client/internal";
import { CONSENT_CARDS, sharingCard } from "../../features/chat.js";
import { useLook } from "../../hooks/tool-looks.js";
import { Rendered } from "../controls/rendered.js";
import { chunk } from "../loading/chunk.js";
import { Boundary } from "../root/boundary.js";
import { LazyCard } from "./lazy-card.js";

const frameChunk = /* @__PURE__ */ chunk(() => import("./consent-frame.js"));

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
      <Rendered render={render ?? sharingCard} value={request} />
    </Boundary>
  );
}

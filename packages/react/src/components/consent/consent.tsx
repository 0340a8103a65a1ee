import type { ReactNode } from "react";
import type { ConsentRequest } from "#client/internal";
import { CONSENT_CARDS } from "../../features/chat.js";
import { type ConsentRenderer, useLook } from "../../hooks/tool-looks.js";
import { Button } from "../controls/button.js";
import { useLabels } from "../labels/labels.js";
import { chunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";
import { Boundary } from "../root/boundary.js";

const cardChunk = /* @__PURE__ */ chunk(() => import("./consent-card.js"));

/** One component type for every `render`, so that an inline function keeps its state and may use hooks. */
function OwnCard({ render, request }: { render: ConsentRenderer; request: ConsentRequest }): ReactNode {
  return render(request);
}

/** A tool's question to the person, on the card for its topic. */
export function Consent({ request }: { request: ConsentRequest }): ReactNode {
  const labels = useLabels();
  const render = useLook("consent", request.topic) ?? CONSENT_CARDS.get(request.topic);
  return render ? (
    <Boundary>
      <OwnCard render={render} request={request} />
    </Boundary>
  ) : (
    <Lazy code={cardChunk} show={(code) => <code.ConsentCard request={request} />}>
      <Button onClick={() => request.answer({ share: false })}>{labels.cancel}</Button>
    </Lazy>
  );
}

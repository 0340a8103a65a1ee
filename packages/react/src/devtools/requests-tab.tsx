import { type ReactNode, useMemo, useState } from "react";
import { type BodyImage, readBody } from "#client/devtools/read-body";
import { DEVTOOLS_ROUTES, type RequestSummary } from "#core/devtools/wire";
import { saveFile } from "../components/controls/save-file.js";
import { useCopilotState } from "../hooks/use-copilot.js";
import { count, Disclosure, useFromRuntime } from "./parts.js";

function titleOf({ sentAt, model, purpose, refusedWith }: RequestSummary): string {
  const refusal = refusedWith === undefined ? "" : refusedWith ? `refused with ${refusedWith}` : "not reached";
  return [new Date(sentAt).toLocaleTimeString(), model.id, purpose, refusal].filter(Boolean).join(" · ");
}

/** The requests of the open chat. With a `stepId` it begins at the one that wrote that step. */
export function RequestsTab({ stepId }: { stepId?: string }): ReactNode {
  const threadId = useCopilotState((state) => state.threadId);
  const version = useCopilotState(({ messages, status }) => `${threadId} ${messages.length} ${status}`);
  const { value: all, problem } = useFromRuntime<RequestSummary[]>(DEVTOOLS_ROUTES.requests, version);
  const [chosen, setChosen] = useState<string>();

  if (problem) return <p className="problem">{problem}</p>;
  if (!all) return null;
  const requests = all.filter((request) => request.threadId === threadId);
  const wanted = chosen ?? stepId;
  const shown = wanted ? requests.find((one) => one.id === wanted || one.stepId === wanted) : requests[0];
  return (
    <>
      <label>
        Request{" "}
        <select value={wanted ? (shown?.id ?? "gone") : ""} onChange={(event) => setChosen(event.target.value)}>
          <option value="">Newest</option>
          {wanted && !shown && <option value="gone">No longer kept</option>}
          {requests.map((request) => (
            <option key={request.id} value={request.id}>
              {titleOf(request)}
            </option>
          ))}
        </select>
      </label>
      {shown ? (
        <Body key={shown.id} request={shown} />
      ) : (
        <p className="muted">
          This instance of the Runtime holds {wanted ? "that request no more" : "no request of this chat"}.
        </p>
      )}
    </>
  );
}

function Body({ request }: { request: RequestSummary }): ReactNode {
  const { value, problem } = useFromRuntime<Record<string, unknown>>(`${DEVTOOLS_ROUTES.body}?id=${request.id}`);
  const body = useMemo(() => value && readBody(value), [value]);
  if (!body) return problem && <p className="problem">{problem}</p>;
  const save = (): void => saveFile(new Blob([JSON.stringify(value)], { type: "application/json" }), "request.json");
  return (
    <>
      <p className="muted">
        {titleOf(request)} · {count(request.characters)} characters{" "}
        <button type="button" className="link" onClick={save}>
          Save the exact body
        </button>
      </p>
      <ol className="cards">
        <li>
          <Disclosure summary="Model, tools and settings">{() => <pre>{body.rest}</pre>}</Disclosure>
        </li>
        {body.items.map(({ path, kind, json, images }, at) => (
          <li key={path}>
            <Disclosure summary={`${kind} · ${path}`} defaultOpen={images.length > 0 || at === body.items.length - 1}>
              {() => (
                <>
                  {images.map((image) => (
                    <Figure key={image.path} image={image} />
                  ))}
                  <pre>{json}</pre>
                </>
              )}
            </Disclosure>
          </li>
        ))}
      </ol>
    </>
  );
}

function Figure({ image: { path, url, inToolResult } }: { image: BodyImage }): ReactNode {
  return (
    <figure>
      <img src={url} alt="As the provider received it" />
      <figcaption>
        <strong>{inToolResult ? "Inside the tool result" : "In a user turn"}</strong> <code>{path}</code>
      </figcaption>
    </figure>
  );
}

import type { MockImage, MockMessage, MockRequest } from "sightline/testing";

export interface ToolAnswer {
  text: string;
  /** From the result itself, or from the user turn that carries its images. */
  images: MockImage[];
}

/** A document that the person attached: its text, or the bytes of a PDF. */
export type AttachedFile = { name: string; id?: string } & ({ text: string } | { text?: undefined; data: string });

/** The request as a script needs it: the person's last message, and what has happened since. */
export interface Turn {
  request: MockRequest;
  said: string;
  attached: MockImage[];
  files: AttachedFile[];
  /** The results since then, in order. */
  results: ToolAnswer[];
  /** What the app said as that message was sent, by description. A replayed script must find it the same. */
  context: Map<string, string>;
}

const PROJECTED = "[Output of the tool ";
const CONTEXT = "[App context.";
const ATTACHMENT = /^\[Attachment ("(?:[^"\\]|\\.)*").*\](?:\n([\s\S]*))?$/;
const WITHDRAWN = "(no longer on the page)";
const CONTINUE = "[Continue.]";

export function readTurn(request: MockRequest): Turn {
  const turn: Turn = { request, said: "", attached: [], files: [], results: [], context: new Map() };
  const latest = new Map<string, string>();
  for (const message of request.messages) {
    if (message.role === "tool") turn.results.push({ text: message.text, images: imagesIn(message) });
    if (message.role === "user") readUserMessage(message, turn, latest);
  }
  return turn;
}

function imagesIn({ parts }: MockMessage): MockImage[] {
  return parts.flatMap((part) => (part.type === "image" ? { ...part, location: "tool-result" } : []));
}

/** Besides the person's words, a user message may hold what Sightline adds: context, labels and a tool's images. */
function readUserMessage({ parts }: MockMessage, turn: Turn, latest: Map<string, string>): void {
  let author: "tool" | "person" | undefined;
  let fileName = "The file";
  for (const part of parts) {
    const text = part.type === "text" ? part.text : "";
    if (text === CONTINUE) continue;
    if (text.startsWith(CONTEXT)) {
      for (const [, name = "", value = ""] of text.matchAll(/^(.+?): (.*)$/gm)) {
        if (value === WITHDRAWN) latest.delete(name);
        else latest.set(name, value);
      }
      // The date and the open page follow the person's words.
      if (turn.results.length === 0) turn.context = new Map(latest);
    } else if (text.startsWith(PROJECTED)) {
      author = "tool";
    } else if (part.type === "image" && author === "tool") {
      turn.results.at(-1)?.images.push({ ...part, location: "user" });
    } else {
      if (author !== "person") Object.assign(turn, { said: "", attached: [], files: [], results: [] });
      author = "person";
      turn.context = new Map(latest);
      const [, quotedName, content] = ATTACHMENT.exec(text) ?? [];
      if (quotedName) fileName = JSON.parse(quotedName);
      if (part.type === "image") turn.attached.push({ ...part, location: "user" });
      else if (part.type === "file") turn.files.push({ name: fileName, data: part.data ?? "" });
      else if (content !== undefined)
        turn.files.push({ name: fileName, id: /^.*, id ([^\],]+)/.exec(text)?.[1], text: content });
      else if (text && !quotedName) turn.said = text;
    }
  }
}

import { parseJson } from "#core/json";
import type { ToolOutput, ToolOutputPart } from "#core/tools/tool";
import type { McpContent, McpResult } from "./client.js";

const IMAGE_TYPE = /^image\/(png|jpe?g|webp|gif)\b/i;

export function toOutput({ content = [], structuredContent }: McpResult): ToolOutput {
  if (structuredContent === undefined) return { type: "content", content: content.map(toPart) };
  if (!content.length) return { type: "json", value: structuredContent };
  const json = JSON.stringify(structuredContent);
  const stated = content.some((part) => part.type === "text" && restates(part.text, json));
  return { type: "content", content: [...content.map(toPart), ...(stated ? [] : [text(json)])] };
}

/** An error result can hold only text. */
export function errorText({ content = [], structuredContent }: McpResult): string {
  const lines = content.map(toPart).map((part) => (part.type === "text" ? part.text : "[An image was left out.]"));
  return lines.join("\n") || JSON.stringify(structuredContent) || "The MCP tool failed and gave no reason.";
}

/** Servers are asked to repeat structured content as text. Some wrap a plain value as `{ result }`. */
function restates(said: string, json: string): boolean {
  const value = parseJson(said);
  return [value, { result: value }, { result: said }].some((form) => JSON.stringify(form) === json);
}

function toPart(part: McpContent): ToolOutputPart {
  switch (part.type) {
    case "text":
      return text(part.text);
    case "image":
      return IMAGE_TYPE.test(part.mimeType)
        ? { type: "image", data: part.data }
        : leftOut(`An image (${part.mimeType})`);
    case "resource": {
      const { uri, text: body } = part.resource;
      return body === undefined
        ? leftOut(`The binary resource ${short(uri)}`)
        : text(`[Resource ${short(uri)}]\n${body}`);
    }
    case "resource_link":
      return text(`[A link to the resource ${short(part.uri)}, which was not opened.]`);
    default:
      return leftOut(`Content of the kind "${part.type}"`);
  }
}

/** A data URL would be the bytes as text. */
function short(uri: string): string {
  return uri.replace(/^(data:[^,]*),.*/is, "$1").slice(0, 2000);
}

function leftOut(what: string): ToolOutputPart {
  return text(`[${what} was left out.]`);
}

function text(value: string): ToolOutputPart {
  return { type: "text", text: value };
}

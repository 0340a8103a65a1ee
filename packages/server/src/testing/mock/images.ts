import { z } from "zod";
import { toBase64 } from "#core/files/base64";
import { type MockPart, type MockRequest, message, withContents } from "./request.js";

const fields = z.object({ model: z.string(), prompt: z.string().min(1) });

/** OpenAI's image API: JSON to create a picture, and a form to edit some. */
export async function readImageRequest(bytes: ArrayBuffer, headers: Headers): Promise<Partial<MockRequest>> {
  const sent = new Response(bytes, { headers });
  const images: MockPart[] = [];
  let body: Record<string, unknown> = {};
  if (headers.get("content-type")?.startsWith("multipart/")) {
    for (const [name, value] of await sent.formData()) {
      if (typeof value === "string") body[name] = value;
      else images.push({ type: "image", mediaType: value.type, data: toBase64(await value.arrayBuffer()) });
    }
  } else {
    body = await sent.json();
  }
  const { model, prompt } = fields.parse(body);
  const messages = [message("user", [{ type: "text", text: prompt }, ...images])];
  return { body, ...withContents({ model, system: "", tools: [], messages }) };
}

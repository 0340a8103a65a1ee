import { createOpenAI } from "@ai-sdk/openai";
import { PNG } from "pngjs";
import type { Tool } from "sightline";
import { type GenerateImageResult, generateImage, tool } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { z } from "zod";
import { type Environment, isDemo } from "./models.js";

const SIDE = 256;
const parameters = z.object({ prompt: z.string(), attachmentId: z.string().optional() });

interface Label extends GenerateImageResult {
  success: true;
  addAsUserMessage: true;
  data: { attachment: GenerateImageResult["images"][number] | undefined };
}

/** Stands in for an image model: an orange disc on brown, whatever is asked for. */
function demoPicture(): string {
  const png = new PNG({ width: SIDE, height: SIDE });
  for (let at = 0; at < SIDE * SIDE; at++) {
    const isInDisc = Math.hypot((at % SIDE) - SIDE / 2, at / SIDE - SIDE / 2) < SIDE / 3;
    png.data.set(isInDisc ? [240, 130, 30, 255] : [90, 55, 35, 255], at * 4);
  }
  return PNG.sync.write(png).toString("base64");
}

/** A server tool that makes a picture with `generateImage`, and shows it to the chat's model. */
export function designLabel(env: Environment): Tool<typeof parameters, Label> {
  const mock = createMockProvider({ respond: () => ({ images: [demoPicture()] }), keepRequests: false });
  const provider = createOpenAI(
    isDemo("responses", env)
      ? { apiKey: "demo", baseURL: mock.baseURL, fetch: mock.fetch }
      : { apiKey: env.OPENAI_API_KEY, baseURL: env.OPENAI_BASE_URL },
  );
  return tool({
    description: "Design a label for a bag of coffee, or change an attached one",
    parameters,
    async execute({ prompt, attachmentId }, { getAttachment, signal }): Promise<Label> {
      const images = attachmentId ? [(await getAttachment(attachmentId)).bytes] : [];
      const made = await generateImage({ model: provider.image("gpt-image-2"), prompt, images, signal });
      // For the models that take no picture inside a tool's result.
      return { ...made, success: true, addAsUserMessage: true, data: { attachment: made.images[0] } };
    },
    toModelOutput: ({ images }) => ({ type: "content", content: images }),
  });
}

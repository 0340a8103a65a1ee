import { describeImage } from "./describe-image.js";
import type { Script } from "./script.js";
import type { Turn } from "./turn.js";

const DRAFT = {
  subject: "Our winter roast is here",
  offer: "10% off every order of 20 kg or more in January",
  text: "Dear customers, our winter roast has notes of cocoa and orange peel. The first bags ship next week.",
};

export function* writeNewsletter(): ReturnType<Script> {
  const patch = Object.entries(DRAFT).map(([field, value]) => ({ op: "replace", path: `/${field}`, value }));
  const { text } = yield { name: "edit_newsletter", args: { patch } };
  return text.includes("Refused")
    ? "I wrote the newsletter, and left alone what you typed meanwhile."
    : "I wrote the newsletter. Edit it as you like, or press **Undo**.";
}

export function* designCoffeeLabel({ said }: Turn): ReturnType<Script> {
  const { images, text } = yield { name: "design_label", args: { prompt: said } };
  return images[0] ? describeImage(images[0]) : `No picture reached me. The tool's result says: ${text}`;
}

import { type Filter, filterInWords, money, type Order, REGIONS, STATUSES } from "../../shared/orders.js";
import { describeMentions, linkToPage, listOverdue, openPage, quoteHelp } from "./app-scripts.js";
import { describeFile } from "./describe-file.js";
import { describeImage } from "./describe-image.js";
import { importInvoices } from "./import-script.js";
import { designCoffeeLabel, writeNewsletter } from "./marketing-scripts.js";
import { bookSeat, checkLayout, createInvoice, giveTour, pointOut, readSecret } from "./page-scripts.js";
import { type Answer, counted, type Script } from "./script.js";
import type { Turn } from "./turn.js";
import { chartRevenue, planBudget } from "./view-scripts.js";

function* look(name: string, detail?: "brief"): ReturnType<Script> {
  const { images, text } = yield { name };
  return images[0] ? describeImage(images[0], detail) : `No picture reached me. The tool's result says: ${text}`;
}

function* filterOrders(filter: Filter): ReturnType<Script> {
  const { count, total } = JSON.parse((yield { name: "filter_orders", args: filter }).text);
  return `The dashboard now shows **${counted(count, "order")}**, worth ${money.format(total)}.`;
}

function filterIn(said: string): Filter {
  const isNamed = (word: string): boolean => new RegExp(`\\b${word}\\b`, "i").test(said);
  return { status: STATUSES.find(isNamed), region: REGIONS.find(isNamed) };
}

function* pickRegion(): ReturnType<Script> {
  const { text } = yield { name: "ask_person", args: { question: "Which region?", options: REGIONS } };
  return yield* filterOrders(filterIn(text));
}

function* closeOrder(name: string, said: string): ReturnType<Script> {
  const order: Order = JSON.parse((yield { name, args: { id: Number(/\d+/.exec(said)) } }).text);
  return `Order ${order.id} (${order.customer}, ${money.format(order.total)}) is now **${order.status}**.`;
}

function* diagnose(): ReturnType<Script> {
  const { text } = yield { name: "read_diagnostics" };
  if (text.startsWith("No ")) return `${text} Press **Sync carrier** and ask again.`;
  const sentences = Array.from(text.matchAll(/^(.+?) \(.*?\): (.*)$/gm), ([, kind, problem = ""]) => {
    const [, path, status] = /^\w+ https?:\/\/[^/]+(\S*) (.*)$/.exec(problem) ?? [];
    return kind === "request" && path
      ? `A request to ${path} failed with ${status}.`
      : `The page reported: “${problem}”`;
  });
  return sentences.join(" ") || "None of what the page recorded was shared with me.";
}

function* paintPoster({ said }: Turn): ReturnType<Script> {
  return (yield { name: "paint_poster", args: { colour: said.match(/#?\w+/g)?.at(-1) } }).text;
}

function recall({ request }: Turn): string | Promise<string> {
  const image = request.images.at(-1);
  return image ? describeImage(image) : "There is no picture in this conversation.";
}

function readContext({ context }: Turn): string {
  const [filter, shown] = ["Dashboard filter", "Orders shown"].map((name) => JSON.parse(context.get(name) ?? "null"));
  if (!filter || !shown) return "This page shows no orders.";
  const orders = filterInWords(filter, shown.count);
  return `You are looking at **${orders}**, worth ${money.format(shown.total)}. The app told me, so I needed no tool.`;
}

async function describeAttachments({ attached, files }: Turn): Promise<string> {
  return (await Promise.all([...files.map(describeFile), ...attached.map((image) => describeImage(image))])).join(
    "\n\n",
  );
}

/** Each with a tool that tells whether it makes sense on the person's page. */
const EXAMPLES: [question: string, tool: string][] = [
  ["Create an invoice for Hotel Miramar for $480", "read_diagnostics"],
  ["Show me how to create an invoice", "read_diagnostics"],
  ["Import a sheet of invoices", "read_diagnostics"],
  ["Which invoices are overdue?", "open_page"],
  ["Where is the currency setting?", "find_page"],
  ["Take me to the invoices", "open_page"],
  ["Can I refund part of an order?", "find_page"],
  ["What is on my screen?", "capture_screenshot"],
  ["Describe that picture again", "capture_screenshot"],
  ["Show only shipped orders", "filter_orders"],
  ["Which orders am I looking at?", "filter_orders"],
  ["Draw revenue by status", "draw_chart"],
  ["Chart revenue by region", "show"],
  ["Plan the budget", "show"],
  ["Help me pick a region", "ask_person"],
  ["Cancel order 1047", "cancel_order"],
  ["Refund order 1046", "cancel_order"],
  ["Where do I export this?", "filter_orders"],
  ["Does the layout look broken?", "filter_orders"],
  ["Why did the sync fail?", "filter_orders"],
  ["Read my card number", "filter_orders"],
  ["Write the newsletter", "edit_newsletter"],
  ["Design a label for the winter roast", "edit_newsletter"],
  ["Book a seat for Ada", "paint_poster"],
  ["Paint the poster purple", "paint_poster"],
  ["Where is the way back?", "paint_poster"],
];

function offerHelp({ request }: Turn): string {
  const examples = EXAMPLES.filter(([, tool]) => request.tools.includes(tool)).map(([question]) => `- ${question}`);
  return [
    "I am a scripted demo, not a real model. Attach a picture or a file, or try one of these:",
    "",
    ...examples,
  ].join("\n");
}

/** The first pattern that matches the person's message decides. */
const INTENTS: [RegExp, Script | Answer][] = [
  [/inspect_image/, () => look("inspect_image", "brief")],
  [/\b(that|last|earlier) (picture|image|screenshot)/i, recall],
  [/@Order \d/, describeMentions],
  [/\boverdue\b/i, listOverdue],
  [/\bwhere\b.*\b(settings?|currency|newsletter|help)\b/i, linkToPage],
  [/\b(take me|go) to\b/i, openPage],
  [/^(can I|are|when)\b/i, quoteHelp],
  [/\btour\b|\b(how|walk)\b.*\binvoice/i, giveTour],
  [/\b(where|how) (do|can|is)\b/i, pointOut],
  [/\binvoice\b/i, createInvoice],
  [/\bnewsletter\b/i, writeNewsletter],
  [/\b(design|label)\b/i, designCoffeeLabel],
  [/\bbook\b/i, bookSeat],
  [/\bcancel\b.*\d/i, ({ said }) => closeOrder("cancel_order", said)],
  [/\brefund\b.*\d/i, ({ said }) => closeOrder("refund_order", said)],
  [/\bpaint\b/i, paintPoster],
  [/\b(pick|choose)\b/i, pickRegion],
  [/\b(draw|plot)\b/i, () => look("draw_chart")],
  [/\bchart\b/i, chartRevenue],
  [/\bbudget\b/i, planBudget],
  [/\b(which|how many) orders\b/i, readContext],
  [/\b(layout|overlap)/i, checkLayout],
  [/\b(fail|error|wrong|broken)/i, diagnose],
  [/\b(card|password)\b/i, readSecret],
  [/\b(screen|screenshot|see|look|page)\b/i, () => look("capture_screenshot")],
  [/\b(show|filter|only)\b/i, ({ said }) => filterOrders(filterIn(said))],
];

export function scriptFor(turn: Turn): Script | Answer {
  if (/\bimport\b/i.test(turn.said)) return importInvoices;
  if (turn.attached.length > 0 || turn.files.length > 0) return describeAttachments;
  return INTENTS.find(([pattern]) => pattern.test(turn.said))?.[1] ?? offerHelp;
}

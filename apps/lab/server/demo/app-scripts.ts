// The scripts that use what the app tells of itself: its map, its help, the date and mentioned records.
import type { HelpResult } from "sightline/server";
import { dayInWords } from "../../shared/invoices.js";
import { money, type Order } from "../../shared/orders.js";
import { inList, type Script } from "./script.js";
import type { Turn } from "./turn.js";

function* findPage(
  query: string,
): Generator<{ name: string; args: object }, { path: string; link: string } | undefined, { text: string }> {
  const { text } = yield { name: "find_page", args: { query } };
  const [, path, title] = /^The best .*\n(\S+) "(.*?)"/.exec(text) ?? [];
  return path ? { path, link: `[${title}](${path})` } : undefined;
}

export function* linkToPage({ said }: Turn): ReturnType<Script> {
  const page = yield* findPage(said);
  return page ? `You will find it under ${page.link}.` : "No page of the app's map has a word from your question.";
}

export function* openPage({ said }: Turn): ReturnType<Script> {
  const page = yield* findPage(said.replace(/^.*?\bto (the )?/i, ""));
  if (!page) return "No page of the app's map has a word from your message.";
  return (yield { name: "open_page", args: { path: page.path } }).text;
}

export function* quoteHelp({ said }: Turn): ReturnType<Script> {
  const { sources }: HelpResult = JSON.parse((yield { name: "search_help", args: { query: said } }).text);
  const [best] = sources;
  return best ? `From [${best.title}](${best.url}): ${best.text}` : "The help has none of these words.";
}

export function* listOverdue({ context }: Turn): ReturnType<Script> {
  const [today] = context.get("Today")?.match(/\d{4}-\d\d-\d\d/) ?? [];
  if (!today) return "I was not told today's date.";
  if (!context.get("Open page, in the app's map")?.startsWith("/invoices")) {
    yield { name: "open_page", args: { path: "/invoices" } };
  }
  const { text } = yield { name: "read_page", args: { fullPage: true } };
  const late = Array.from(text.matchAll(/(#\d+).*?(\w{3} \d\d?, \d{4})/g))
    .filter(([, , due]) => new Date(`${due} UTC`) < new Date(today))
    .map(([, id, due]) => `**${id}** (due ${due})`);
  return `Today is ${dayInWords(today)}. Overdue: ${inList.format(late) || "none"}.`;
}

export function describeMentions({ said, context }: Turn): string {
  const orders = [...context].filter(([name]) => name.startsWith("@") && said.includes(name));
  const lines = orders.map(([, data]) => {
    const { id, customer, total, status }: Order = JSON.parse(data);
    return `Order ${id} is from **${customer}**, worth ${money.format(total)}, and ${status}.`;
  });
  return lines.join(" ") || "Choose the order from the list that opens after @, and I am given its record.";
}

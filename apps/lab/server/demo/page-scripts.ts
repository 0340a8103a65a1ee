// The scripts that read the page, point in it and act in it. They know the app's labels, and nothing of its code.
import { CUSTOMERS, dayIn, dayInWords, PAYMENTS } from "../../shared/invoices.js";
import { money } from "../../shared/orders.js";
import { bestMatch, controlsIn, overlapsOf, textsIn } from "./outline.js";
import { type Call, counted, type Script } from "./script.js";
import type { Turn } from "./turn.js";

const READ_ALL: Call = { name: "read_page", args: { fullPage: true } };

export function* pointOut({ said }: Turn): ReturnType<Script> {
  const controls = controlsIn((yield READ_ALL).text);
  const match = bestMatch(controls, said);
  if (!match) return `None of the page's ${controls.length} controls has a name with a word from your question.`;
  yield { name: "point_at", args: { ref: match.ref, caption: "Here it is" } };
  return `Use **${match.name}**. I have highlighted it on the page.`;
}

export function* checkLayout(): ReturnType<Script> {
  const controls = controlsIn((yield { name: "read_page", args: { fullPage: true, positions: true } }).text);
  const method = `I cannot judge a layout from pixels, so I compared the positions of ${controls.length} controls.`;
  const [overlap] = overlapsOf(controls);
  if (!overlap) return `${method} None overlap. Turn on **Layout bug** in the Lab's bar and ask again.`;
  yield { name: "point_at", args: { ref: overlap.second.ref, caption: "These overlap" } };
  return `${method} **${overlap.second.name}** overlaps **${overlap.first.name}** by ${overlap.pixels} px.`;
}

export function* readSecret(): ReturnType<Script> {
  const outline = (yield READ_ALL).text;
  const [number] = /\b(?:\d[ -]?){12,18}\d\b/.exec(outline) ?? [];
  if (number) return `The page shows ${number}.`;
  const masked = controlsIn(outline).filter((control) => control.masked);
  if (masked.length === 0) return "I see no card number or password on this page.";
  const names = masked.map(({ name }) => `**${name || "no name"}**`).join(", ");
  return `I cannot read it. ${counted(masked.length, "field")} reached me with the content masked: ${names}.`;
}

/** Runs a plan, and answers with what the page then said. */
function* act(steps: object[], confirmation: RegExp, details = ""): ReturnType<Script> {
  const { text } = yield { name: "act_on_page", args: { steps } };
  const said = textsIn(text);
  const confirmed = said.find((words) => confirmation.test(words));
  if (confirmed) return `${confirmed} ${details}`.trim();
  const fault = said.find((words) => /^(Enter|Choose) .*\.$/.test(words));
  return fault
    ? `The form was not accepted. It says: “${fault}”`
    : "I did not see the page confirm it, so please check how far I got.";
}

export function* createInvoice({ said, context }: Turn): ReturnType<Script> {
  const customer = bestMatch(
    CUSTOMERS.map((name) => ({ name })),
    said,
  )?.name;
  const days = Number(/(\d+) days/.exec(said)?.[1] ?? 30);
  const amount = Number(/\d[\d,]*(\.\d+)?(?![\d,]* days)/.exec(said)?.[0].replaceAll(",", ""));
  if (!customer || !amount) {
    return "I need one of the shop's customers and an amount, as in “Create an invoice for Hotel Miramar for $480”.";
  }
  const payment = PAYMENTS.find((name) => said.toLowerCase().includes(name.toLowerCase())) ?? "Direct debit";
  const dialog = context.get("Open dialog");
  const steps = [
    dialog === undefined && { action: "click", role: "link", name: "Invoices" },
    dialog !== "New invoice" && { action: "click", role: "button", name: "New invoice" },
    { action: "choose", role: "combobox", name: "Customer", value: customer },
    { action: "fill", name: "Amount", value: String(amount) },
    { action: "fill", name: "Due date", value: dayIn(days) },
    { action: "choose", role: "radiogroup", name: "Payment", value: payment },
    { action: "click", role: "button", name: "Save invoice" },
  ].filter((step) => step !== false);
  const details = `It is for **${money.format(amount)}**, due on ${dayInWords(dayIn(days))} by ${payment.toLowerCase()}.`;
  return yield* act(steps, /^Invoice .* was saved/, details);
}

export function* bookSeat({ said }: Turn): ReturnType<Script> {
  const name = /\bfor (.+?)\W*$/.exec(said)?.[1];
  if (!name) return "I need a name, as in “Book a seat for Ada”.";
  const steps = [
    { action: "fill", name: "Your name", value: name },
    { action: "click", role: "button", name: "Book a seat" },
  ];
  return yield* act(steps, /is booked/);
}

const TOUR = [
  { role: "link", name: "Invoices", caption: "Invoices have a page of their own." },
  { role: "button", name: "New invoice", caption: "Start a new invoice here." },
  { role: "combobox", name: "Customer", caption: "Choose who it is for." },
  { role: "spinbutton", name: "Amount", caption: "Type the amount." },
  { role: "button", name: "Save invoice", caption: "That is all it needs. Save it." },
];

export function* giveTour({ context }: Turn): ReturnType<Script> {
  const dialog = context.get("Open dialog");
  let known = (yield { name: "read_page" }).text;
  for (const { role, name, caption } of TOUR.slice(dialog === undefined ? 0 : dialog === "none" ? 1 : 2)) {
    const find = (): string | undefined =>
      controlsIn(known).findLast((control) => control.role === role && control.name === name)?.ref;
    if (!find()) known = (yield READ_ALL).text;
    if (!find()) return `I cannot find **${name}** on this page, so the tour ends here.`;
    const { text } = yield { name: "point_at", args: { ref: find(), caption, wait: true } };
    if (!text.startsWith("The person used the element") || text.includes("What changed is unknown")) {
      return `We stopped at **${name}**. Ask again whenever you want to go on.`;
    }
    known += `\n${text}`;
  }
  const saved = textsIn(known).findLast((words) => /^Invoice .* was saved/.test(words));
  return saved ? `That is how it is done. ${saved}` : "Those are the steps. The form says what it still needs.";
}

import { sampleInvoices } from "../../shared/invoices.js";
import type { Script } from "./script.js";
import type { Turn } from "./turn.js";

const STEPS = [
  { action: "go_to", value: "/invoices" },
  { action: "click", role: "button", name: "New invoice" },
  { action: "choose", role: "combobox", name: "Customer", value: "{{Customer}}" },
  { action: "fill", name: "Amount", value: "{{Amount}}" },
  { action: "fill", name: "Due date", value: "{{Due}}" },
  { action: "choose", role: "radiogroup", name: "Payment", value: "{{Payment}}" },
  { action: "click", role: "button", name: "Save invoice" },
];

/** One job for the attached sheet, or else for the rows of the sample. */
export function* importInvoices({ files: [sheet] }: Turn): ReturnType<Script> {
  const rows = sheet ? { rowsFrom: sheet.id } : { rows: sampleInvoices() };
  const { text } = yield { name: "act_on_page", args: { title: "Import invoices", steps: STEPS, ...rows } };
  const [counts = ""] = text.split("\n");
  const hint = sheet ? "" : " These were the sample's rows. Attach a sheet with the same columns to import your own.";
  return `${counts} The card has each row's outcome.${hint}`;
}

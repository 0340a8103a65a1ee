import type { JsonValue } from "#core/messages";
import type { ToolSchema } from "#core/tools/tool";

export type Cell = string | number | null;

export interface Table {
  columns: string[];
  rows: Cell[][];
}

export interface Figure {
  label: string;
  value: string | number;
  note?: string;
}

export type DecimalMark = "." | ",";

/** What a call of `show` keeps in history. It holds its own data, so it needs neither its source nor this device. */
export type View = { title: string } & (
  | ({ type: "table"; decimalMark?: DecimalMark } & Table)
  /** The first column has the labels, and each further one is a series of numbers. */
  | ({ type: "bar" | "line" } & Table)
  | { type: "figures"; figures: Figure[] }
  /** One of the host's, with `props` as the model wrote them. */
  | { type: "own"; name: string; props: JsonValue }
);

export interface OwnViewSchema<Schema extends ToolSchema = ToolSchema> {
  /** Tells the model when to choose this view. */
  description: string;
  schema: Schema;
}

export type OwnViewSchemas = Readonly<Record<string, OwnViewSchema>>;

export interface Shown {
  view: View;
  /** For the model. */
  report: string;
}

/** One step that the assistant tried in a page, as the browser reports it. */
export interface ActionRecord {
  /** A record may arrive twice. The same id is the same try. */
  id: string;
  action: string;
  /** The target, as the card names it. For `go_to`, the address. */
  name: string;
  role?: string;
  /** The text of the row that holds the target. */
  row?: string;
  dialog?: string;
  value?: string;
  /** The name of the place where a drag ends. */
  to?: string;
  /** `unconfirmed`: it may have been done. */
  status: "done" | "failed" | "unconfirmed";
  /** The person on the plan's card, their standing permission for the chat, or the app's `approval` option. */
  allowedBy: "person" | "chat" | "app";
  /** A routine is started by the person. */
  startedBy: "model" | "person";
  /** When it began, by the browser's clock, in ISO 8601. */
  time: string;
  /** The path of the page in which it began. */
  page: string;
  threadId: string;
  planId: string;
  title?: string;
  /** Its place in the plan, from 1. */
  stepNumber: number;
  /** In a job, the row that it was run for, from 1. */
  rowNumber?: number;
}

/** `userId` is the Runtime's own word. All else is the browser's. */
export type ActionListener = (record: ActionRecord & { userId: string }) => unknown;

/** The most records in one request. */
export const MAX_ACTIONS = 100;

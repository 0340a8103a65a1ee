import type { ContextEntry, JsonValue, Message } from "#core/messages";
import type { ArgsOf, Erased, Tool, ToolContext, ToolSchema } from "#core/tools/tool";
import type { ToolCallStatus } from "./call-status.js";
import type { ConsentAnswer, ConsentQuestion } from "./consent.js";
import type { ToolState } from "./tool-state.js";

export interface ClientToolContext extends ToolContext {
  threadId: string;
  /** The branch as the call began. Its last step is the one that made the call. */
  messages: readonly Message[];
  /** Shows the person what is about to be shared. Nothing of it is stored or sent. Rejects on Stop. */
  askConsent: (question: ConsentQuestion) => Promise<ConsentAnswer>;
  notes: ChatNotes;
  /**
   * An attachment exactly as the person gave it, before it was turned into text or scaled. Undefined if this device no
   * longer has it. Like `getAttachment`, it rejects if the chat has no attachment with this id.
   */
  getOriginal: (id: string) => Promise<File | undefined>;
  /** Whether the model is still given the result of this earlier call, which a summary or an omission can end. */
  isInRequest: (toolCallId: string) => boolean;
  /**
   * Saves what the model is told if the call is cut short by Stop or a reload, in place of "outcome unknown".
   * False if it would not outlive a page load.
   */
  saveProgress: (progress: CallProgress) => Promise<boolean>;
  /** Tells `onEvent` how one step of the tool's work stands. Nothing of it is stored, or given to the model. */
  reportStep: (step: StepReport) => void;
}

export interface StepReport {
  /** The step's place among those of its call, from 0. */
  index: number;
  /** `unconfirmed`: it was sent, with no sign of whether it worked. */
  status: "pending" | "running" | "done" | "failed" | "unconfirmed";
  details?: unknown;
}

export interface CallProgress {
  text: string;
  /** For the call's card. */
  result?: JsonValue;
  /** The tool is about to load another page of this origin, where the turn goes on with this as the call's result. */
  continuesAfterLoad?: boolean;
  /** With it, any other reload pauses the call, and the person's Continue gives this to `afterLoad`. It stays on the device. */
  state?: JsonValue;
}

/** Small values that belong to one chat, on every branch. They stay on this device, and the model never gets them. */
export interface ChatNotes {
  get(name: string): JsonValue | undefined;
  set(name: string, value: JsonValue | undefined): void;
}

/** What the person has agreed to share in one chat. */
export interface ChatSharing extends Pick<ClientToolContext, "threadId" | "notes"> {
  messages: readonly Message[];
  /** Whether they have allowed this topic for the chat. */
  isAllowed(topic: string): boolean;
}

/** Takes something out of a text. JSON must stay JSON. */
export type Withhold = (text: string) => string;

/** Keeps something out of what the app sends by itself, its context and shared state, also once the tool has gone. */
export interface Withholding {
  /** It is needed in the chats that have a note of this name. */
  note: string;
  load(notes: ChatNotes): Promise<Withhold>;
}

/** A result as history keeps it: JSON, with a short note in place of bytes. */
export type Displayed<Value> = unknown extends Value
  ? unknown
  : Value extends ArrayBuffer | ArrayBufferView | Date | bigint
    ? string
    : Value extends object
      ? { [Key in keyof Value]: Displayed<Value[Key]> }
      : Value;

export interface LabelledCall<Args = Record<string, JsonValue>, Result = unknown> {
  /** As the model wrote them: incomplete while they stream, and not validated. */
  args: Partial<Args>;
  status: ToolCallStatus;
  result: Displayed<Result> | undefined;
}

/** The words on a call's card. Where a function gives none, or throws, the card shows the tool's name. */
export type ToolLabel<Args = Record<string, JsonValue>, Result = unknown> =
  string | ((call: LabelledCall<Args, Result>) => string | undefined);

export interface ClientTool<Schema extends ToolSchema = ToolSchema, Result = unknown>
  extends Omit<Tool<Schema, Result>, "execute" | "exposeResult"> {
  /** Without it the call waits for the person, and what they pass to `respond` is its result. */
  execute?: (args: ArgsOf<Schema>, context: ClientToolContext) => Result | Promise<Result>;
  label?: ToolLabel<ArgsOf<Schema>, NoInfer<Result>>;
  /** Runs in the page that a call has loaded, or on Continue if it saved a `state`. What it returns is the call's result, in place of the saved progress. */
  afterLoad?: (args: ArgsOf<Schema>, saved: CallProgress, context: ClientToolContext) => Promise<CallProgress>;
  state?: ToolState;
  /** Never offered to an agent outside the chat, which could give itself the consent that this tool relies on. */
  chatOnly?: boolean;
  withholding?: Withholding;
  /** Says where in the app the person is. It is asked before each request, and travels like app context. */
  whereabouts?: (chat: ChatSharing) => ContextEntry | undefined | Promise<ContextEntry | undefined>;
}

export type AnyClientTool = ClientTool<Erased, Erased>;

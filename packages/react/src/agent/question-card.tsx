import { type ReactNode, useId, useRef, useState } from "react";
import type { AgentQuestion } from "#client/backend/agent/interrupts";
import { isObject, type JsonObject, parseJson } from "#core/json";
import { fieldOf } from "#core/json-patch";
import type { JsonValue } from "#core/messages";
import { fieldKeys } from "../components/controls/keys.js";
import { useLabels } from "../components/labels/labels.js";
import { useFocusComposer } from "../components/root/chat-refs.js";
import { AnswerButtons, ApprovalButtons } from "../components/tools/approval.js";
import { CardFrame } from "../components/tools/card-frame.js";
import { toolLabels } from "../components/tools/labels.js";
import { Value } from "../components/tools/value.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { agentLabels } from "./labels.js";

/** An agent's interrupt: its question, and the controls that its schema asks for. */
export function QuestionCard({ call }: { call: ToolCallProps }): ReactNode {
  const labels = useLabels(agentLabels);
  const { message, details, yesOrNo, responseSchema = {} } = call.args as Partial<AgentQuestion>;
  return (
    <CardFrame title={message || labels.agentQuestion} status={call.status}>
      {[details, call.result].map(
        (value, at) =>
          value !== undefined && (
            <div key={at ? "answer" : "details"} className="sl-fields">
              <Value value={value} />
            </div>
          ),
      )}
      {call.status === "failed" && call.error && <div className="sl-tool-error">{labels.error(call.error)}</div>}
      {call.status === "waiting" &&
        (yesOrNo ? <ApprovalButtons call={call} canApprove /> : <AnswerForm call={call} schema={responseSchema} />)}
    </CardFrame>
  );
}

type Control = HTMLInputElement | HTMLSelectElement;

interface FieldSpec {
  /** Absent where the field is the whole answer. */
  name?: string;
  schema: JsonObject;
  required: boolean;
}

function fieldSpecsOf(schema: JsonObject): FieldSpec[] {
  if (!isObject(schema.properties)) return [{ schema, required: true }];
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties).map(([name, given]) => {
    const own = isObject(given) ? given : {};
    // Pydantic writes an optional field as a choice between its type and null.
    const inner = Array.isArray(own.anyOf) && own.anyOf.find((one) => fieldOf(one, "type") !== "null");
    return { name, schema: { ...(isObject(inner) && inner), ...own }, required: required.includes(name) };
  });
}

function choicesOf(schema: JsonObject): JsonValue[] | undefined {
  return [schema.enum, fieldOf(schema.items, "enum")].find(Array.isArray);
}

/** Undefined for an empty field, and for one that cannot be read. */
function readControl(control: Control, schema: JsonObject): JsonValue | undefined {
  if (control instanceof HTMLSelectElement) {
    const chosen = [...control.selectedOptions].filter(({ value }) => value);
    const values = chosen.map(({ value }) => choicesOf(schema)?.[Number(value)] ?? null);
    return control.multiple ? values : values[0];
  }
  const { type, value, checked } = control;
  if (type === "checkbox") return checked;
  if (!value) return undefined;
  if (type === "number") return Number(value);
  if (type === "datetime-local") return new Date(value).toISOString();
  if (fieldOf(schema.items, "type") === "string") return value.split(",").map((item) => item.trim());
  return schema.type === "array" || schema.type === "object" ? parseJson(value) : value;
}

/** Not a form element, since the chat may sit inside one of the host's. */
function AnswerForm({ call, schema }: { call: ToolCallProps; schema: JsonObject }): ReactNode {
  const labels = useLabels(agentLabels);
  const focusComposer = useFocusComposer();
  const holder = useRef<HTMLDivElement>(null);
  const [isBad, setBad] = useState(false);
  const fields = fieldSpecsOf(schema);

  function submit(): void {
    const controls = [...(holder.current?.querySelectorAll<Control>("input, select") ?? [])];
    if (!controls.every((control) => control.reportValidity())) return;
    const values = controls.map((control, at) => readControl(control, fields[at]?.schema ?? {}));
    const hasUnreadable = controls.some(({ value }, at) => value && values[at] === undefined);
    setBad(hasUnreadable);
    if (hasUnreadable) return;
    focusComposer();
    const named = Object.fromEntries(fields.map(({ name }, at) => [name, values[at]]));
    void call.respond(isObject(schema.properties) ? named : values[0]);
  }

  function skip(): void {
    focusComposer();
    void call.deny();
  }

  return (
    <div className="sl-approval sl-answer" ref={holder}>
      {fields.map((field) => (
        <Field key={field.name ?? ""} {...field} onEnter={submit} />
      ))}
      {isBad && <div role="alert">{labels.agentBadAnswer}</div>}
      <AnswerButtons
        no={labels.agentSkip}
        yes={labels.agentSubmit}
        onAnswer={(agreed) => (agreed ? submit() : skip())}
      />
    </div>
  );
}

const INPUT_TYPES = new Map<unknown, string>([
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "checkbox"],
  ["email", "email"],
  ["uri", "url"],
  ["date", "date"],
  ["date-time", "datetime-local"],
]);

function Field({ name, schema, required, onEnter }: FieldSpec & { onEnter(): void }): ReactNode {
  const labels = useLabels(agentLabels);
  const { fieldName } = useLabels(toolLabels);
  const id = useId();
  const text = (key: string): string | undefined => [schema[key]].find((value) => typeof value === "string");
  const number = (key: string): number | undefined => [schema[key]].find((value) => typeof value === "number");
  const choices = choicesOf(schema);
  const type = INPUT_TYPES.get(schema.format) ?? INPUT_TYPES.get(schema.type) ?? "text";
  const multiple = schema.type === "array";
  // An empty `form` keeps a required field from blocking a form of the host's around the chat.
  const common = { id, form: "", "aria-describedby": text("description") && `${id}-hint` };
  return (
    <div className="sl-answer-field" data-type={type}>
      <label htmlFor={id}>{text("title") ?? (name ? fieldName(name) : labels.agentAnswer)}</label>
      {choices ? (
        <select {...common} className="sl-field" required={required} multiple={multiple}>
          {!multiple && <option value="" />}
          {choices.map((choice, at) => (
            <option key={String(choice)} value={at}>
              {String(choice)}
            </option>
          ))}
        </select>
      ) : type === "checkbox" ? (
        <input {...common} className="sl-checkbox" type={type} defaultChecked={schema.default === true} />
      ) : (
        <input
          {...common}
          className="sl-field"
          dir="auto"
          type={type}
          required={required}
          defaultValue={text("default") ?? number("default")}
          min={number("minimum")}
          max={number("maximum")}
          step={schema.type === "number" ? "any" : undefined}
          minLength={number("minLength")}
          maxLength={number("maxLength")}
          pattern={text("pattern") && `.*(?:${text("pattern")}).*`}
          onKeyDown={fieldKeys(onEnter)}
        />
      )}
      {text("description") && (
        <div id={`${id}-hint`} className="sl-name">
          {text("description")}
        </div>
      )}
    </div>
  );
}

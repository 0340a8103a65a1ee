import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { isKey } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { composerLabels } from "./labels.js";
import type { Trigger } from "./triggers.js";
import { type Choice, useChoices } from "./use-choices.js";

/** For the text box, which keeps the focus while the list is open. */
export type TextBoxProps = ComponentProps<"textarea"> & { "data-escape"?: string };

/** True if the key was the list's. */
export type MenuKeys = (event: KeyboardEvent) => boolean;

/** `completeOnly` is true for Tab, which writes a command's name and lets the person add to it. */
type Choose = (choice: Choice, trigger: Trigger, completeOnly: boolean) => void;

interface MenuProps {
  typed: Trigger | undefined;
  choose: Choose;
  keys: Ref<MenuKeys>;
  setTextBoxProps: (props: TextBoxProps | undefined) => void;
}

/** The list that opens after `@` or `/`. */
export function Menu({ typed, choose, keys, setTextBoxProps }: MenuProps): ReactNode {
  const labels = useLabels(composerLabels);
  const id = useId();
  const [closedAt, setClosedAt] = useState<number>();
  if (closedAt !== undefined && closedAt !== typed?.start) setClosedAt(undefined);
  const trigger = closedAt === undefined ? typed : undefined;
  const offered = useChoices(trigger);
  const { choices = [], status } = offered ?? {};
  const [moved, setMoved] = useState<{ query: string; to: number }>();
  const active = Math.min(moved && moved.query === trigger?.query ? moved.to : 0, choices.length - 1);
  const activeOption = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the ref moves with it
  useEffect(() => void activeOption.current?.scrollIntoView({ block: "nearest" }), [active]);

  // With nothing to offer after a space, the person is simply writing on.
  const isOpen = offered && (choices.length > 0 || (trigger?.kind === "mention" && !/\s/.test(trigger.query)));
  const open = isOpen ? trigger : undefined;

  useLayoutEffect(() => {
    if (!isOpen) return;
    const list = active >= 0 && { "aria-controls": id, "aria-activedescendant": `${id}-${active}` };
    setTextBoxProps({ "data-escape": "", "aria-autocomplete": "list", ...list });
    return () => setTextBoxProps(undefined);
  }, [isOpen, id, active, setTextBoxProps]);

  function actionOf({ key }: KeyboardEvent, current: Trigger): (() => void) | undefined {
    const choice = choices[active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (key === "Escape") return () => setClosedAt(current.start);
    if (step && choice)
      return () => setMoved({ query: current.query, to: (active + step + choices.length) % choices.length });
    if (key !== "Enter" && key !== "Tab") return undefined;
    // What is listed may not match what has been typed since, and sending now would leave the record out.
    if (status === "searching") return key === "Enter" ? () => {} : undefined;
    return choice && (() => choose(choice, current, key === "Tab"));
  }

  useImperativeHandle(keys, () => (event) => {
    const action = open && isKey(event, event.key) ? actionOf(event, open) : undefined;
    if (!action) return false;
    event.preventDefault();
    event.stopPropagation();
    action();
    return true;
  });

  if (!open || !offered) return null;
  const note = { searching: labels.searching, found: labels.noChoices, failed: labels.searchFailed }[offered.status];
  return choices.length ? (
    <div
      className="sl-menu"
      id={id}
      role="listbox"
      aria-label={labels.choices}
      aria-busy={status === "searching"}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.map((choice, at) => (
        // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the text box has the focus and the keys
        <div
          className="sl-option"
          // biome-ignore lint/suspicious/noArrayIndexKey: two sources may give the same id
          key={at}
          id={`${id}-${at}`}
          ref={at === active ? activeOption : undefined}
          role="option"
          aria-selected={at === active}
          onClick={() => choose(choice, open, false)}
        >
          <bdi className="sl-clip">{choice.label}</bdi>{" "}
          {choice.description && <bdi className="sl-clip sl-name">{choice.description}</bdi>}
        </div>
      ))}
    </div>
  ) : (
    <div className="sl-menu sl-name" role="status">
      {note}
    </div>
  );
}

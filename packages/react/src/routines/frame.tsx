import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { Button } from "../components/controls/button.js";
import { isKey } from "../components/controls/keys.js";
import { Notice } from "../components/controls/notice.js";

interface FrameProps {
  title: string;
  problem?: string;
  buttons: ReactNode;
  /** Enter in a field calls it. There is no form, since the chat may sit inside one of the host's. */
  onEnter?: () => void;
  onEscape?: () => void;
  /** The person is at work in the page. */
  leavesFocus?: boolean;
  children: ReactNode;
}

export function Frame({ title, problem, buttons, onEnter, onEscape, leavesFocus, children }: FrameProps): ReactNode {
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!leavesFocus) frame.current?.querySelector<HTMLElement>("input:not([hidden]), button")?.focus();
  }, [leavesFocus]);

  function onKeyDown(event: KeyboardEvent): void {
    const isEnter = isKey(event, "Enter") && (event.target as Element).localName === "input";
    if (!isEnter && !isKey(event, "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    (isEnter ? onEnter : onEscape)?.();
  }

  return (
    <section className="sl-routines" aria-label={title} ref={frame} data-escape="" onKeyDown={onKeyDown}>
      <bdi className="sl-routines-title">{title}</bdi>
      <div className="sl-routines-body">{children}</div>
      {problem && <Notice tone="error" text={problem} />}
      <div className="sl-buttons">{buttons}</div>
    </section>
  );
}

/** The browser points out the first invalid field to the person. */
export function areValid(fields: HTMLElement | null): boolean {
  return [...(fields?.querySelectorAll("input") ?? [])].every((field) => field.reportValidity());
}

interface FileButtonProps {
  accept: string;
  onFile(file: File): void;
  children: ReactNode;
}

export function FileButton({ accept, onFile, children }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = "";
        }}
      />
      <Button onClick={() => picker.current?.click()}>{children}</Button>
    </>
  );
}

import type { KeyboardEvent, MouseEvent } from "react";

/** Whether the key is the person's own, not part of an IME composition. Safari ends that first, then sends code 229. */
export function isKey(event: KeyboardEvent, key: string): boolean {
  return event.key === key && !event.shiftKey && !event.nativeEvent.isComposing && event.keyCode !== 229;
}

/** Enter submits a field. Escape cancels it, and then closes nothing around it. */
export function fieldKeys(submit?: () => void, cancel?: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    const action = isKey(event, "Enter") ? submit : isKey(event, "Escape") ? cancel : undefined;
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
}

/** The second click of a double click lands on whatever the first one moved under the pointer. */
export function isRepeatClick(event: MouseEvent): boolean {
  return event.detail > 1;
}

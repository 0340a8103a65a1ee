import { type ComponentPropsWithoutRef, forwardRef, type ReactNode } from "react";
import { drawIcon, RING, SHELL_PATHS } from "./shell-icon.js";

const PATHS = {
  ...SHELL_PATHS,
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  clock: `${RING}M12 7v5l3 2`,
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  stop: "M8 8h8v8H8z",
  clip: "M16 7v9a4.5 4.5 0 0 1-9 0V6a3 3 0 0 1 6 0v10a1.5 1.5 0 0 1-3 0V8",
  copy: "M11 9h7q2 0 2 2v7q0 2-2 2h-7q-2 0-2-2v-7q0-2 2-2M5 15q-1 0-1-2V6q0-2 2-2h7q2 0 2 1",
  check: "m5 13 4.5 4.5L19 7",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  again: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  thumb: "M8 11v9H4v-9h4l4-8q3 .5 2 6h4q2.5 0 2 2.5L18.5 18q-.5 2-2.5 2H8",
  more: "m6 9 6 6 6-6",
  barred: `${RING}M6 6l12 12`,
  file: "M14 3H7Q5 3 5 5v14q0 2 2 2h10q2 0 2-2V8l-5-5v5h5",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3M6 11a6 6 0 0 0 12 0M12 17v4",
  capture: "M4 9V6q0-2 2-2h3m6 0h3q2 0 2 2v3m0 6v3q0 2-2 2h-3m-6 0H6q-2 0-2-2v-3m8-5a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  quote: "M10 12H5V7h5v5q0 4-4 5M19 12h-5V7h5v5q0 4-4 5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return drawIcon(name, PATHS[name]);
}

export interface ChatButtonProps extends ComponentPropsWithoutRef<"button"> {
  /** Its accessible name and tooltip. */
  label: string;
}

/** A button in the look of the composer's own, for its slots. Its child is your icon. */
export const ChatButton = /* @__PURE__ */ forwardRef<HTMLButtonElement, ChatButtonProps>(function ChatButton(
  { label, className = "", ...props },
  ref,
): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...props}
      className={`sl-icon-button ${className}`}
      ref={ref}
    />
  );
});

export const IconButton = /* @__PURE__ */ forwardRef<HTMLButtonElement, ChatButtonProps & { icon: IconName }>(
  function IconButton({ icon, ...props }, ref): ReactNode {
    return (
      <ChatButton {...props} ref={ref}>
        <Icon name={icon} />
      </ChatButton>
    );
  },
);

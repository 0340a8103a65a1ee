import type { ComponentProps, ReactNode } from "react";
import { isRepeatClick } from "./keys.js";

interface ButtonProps extends Omit<ComponentProps<"button">, "ref"> {
  /** It is meant to be pressed several times in a row. Any other ignores the second half of a double click. */
  repeats?: boolean;
}

/** Never a submit button, since the chat may sit inside one of the host's forms. */
export function Button({ className = "", repeats, onClick, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`sl-button ${className}`}
      onClick={(event) => (repeats || !isRepeatClick(event)) && onClick?.(event)}
      {...props}
    />
  );
}

import type { ComponentProps, ReactNode } from "react";

/** Never a submit button, since the chat may sit inside one of the host's forms. */
export function Button({ className = "", ...props }: Omit<ComponentProps<"button">, "ref">): ReactNode {
  return <button type="button" className={`sl-button ${className}`} {...props} />;
}

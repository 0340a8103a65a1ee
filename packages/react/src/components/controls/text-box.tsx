import { type ComponentPropsWithoutRef, forwardRef, type ReactNode } from "react";

type TextBoxProps = ComponentPropsWithoutRef<"textarea"> & { value: string };

/** Grows with its text: CSS lays an unseen copy beneath it, so typing measures nothing. */
export const TextBox = /* @__PURE__ */ forwardRef<HTMLTextAreaElement, TextBoxProps>(
  function TextBox(props, ref): ReactNode {
    return (
      <div className="sl-grow" data-text={props.value.slice(0, 4000)}>
        <textarea className="sl-input" rows={1} dir={props.value ? "auto" : undefined} ref={ref} {...props} />
      </div>
    );
  },
);

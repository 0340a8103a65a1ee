import type { ReactNode } from "react";
import { useLabels } from "../labels/labels.js";
import { Button } from "./button.js";
import { ShellIcon } from "./shell-icon.js";

interface NoticeProps {
  /** An error is an alert. */
  tone?: "error" | "warning" | "note";
  title?: string;
  text: string;
  /** Buttons. */
  children?: ReactNode;
}

export function Notice({ tone = "note", title, text, children }: NoticeProps): ReactNode {
  return (
    <div className="sl-notice" data-tone={tone} role={tone === "error" ? "alert" : undefined}>
      <ShellIcon name="alert" />
      <div className="sl-notice-body">
        {title && <div className="sl-notice-title">{title}</div>}
        <div className="sl-notice-text" dir="auto">
          {text}
        </div>
        {children && <div className="sl-buttons">{children}</div>}
      </div>
    </div>
  );
}

interface FailureProps {
  cause: "loadFailed" | "showFailed";
  retry: () => void;
  /** More buttons. */
  children?: ReactNode;
}

export function Failure({ cause, retry, children }: FailureProps): ReactNode {
  const labels = useLabels();
  return (
    <Notice tone="error" text={labels[cause]}>
      <Button onClick={retry}>{labels.retry}</Button>
      {children}
    </Notice>
  );
}

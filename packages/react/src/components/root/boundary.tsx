import { Component, type ReactNode } from "react";
import { toCopilotError } from "#core/errors";
import { CopilotContext, type CopilotContextValue } from "../../hooks/context.js";
import { Failure } from "../controls/notice.js";

interface BoundaryProps {
  /** When this changes, what failed gets another try. */
  subject?: unknown;
  /** In place of the notice that offers to try again. */
  fallback?: ReactNode;
  /** In place of the report to the provider's `onError`. */
  onError?: (thrown: unknown) => void;
  children?: ReactNode;
}

interface BoundaryState {
  failed?: boolean;
  subject?: unknown;
}

/** Without a boundary, React answers an error in the chat by unmounting the host's whole app. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  static override contextType = CopilotContext;
  declare context: CopilotContextValue | undefined;
  override state: BoundaryState = {};
  /** A reply that cannot be drawn fails again with each word. */
  reported?: string;

  static getDerivedStateFromError(): BoundaryState {
    return { failed: true };
  }

  static getDerivedStateFromProps({ subject }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return subject === state.subject ? null : { subject, failed: false };
  }

  override componentDidCatch(thrown: unknown): void {
    if (this.props.onError) this.props.onError(thrown);
    else this.report(thrown);
  }

  report(thrown: unknown): void {
    const error = toCopilotError(thrown, "ui_failed", "Part of the chat could not be shown: ");
    if (error.message !== this.reported) this.context?.copilot.reportError(error);
    this.reported = error.message;
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return this.props.fallback ?? <Failure cause="showFailed" retry={() => this.setState({ failed: false })} />;
  }
}

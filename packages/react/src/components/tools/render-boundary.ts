import { Component, type ReactNode } from "react";
import type { ToolCallStatus } from "#client/internal";

interface BoundaryProps {
  /** A render that throws on half the arguments gets another try when the call moves on. */
  status: ToolCallStatus;
  fallback: ReactNode;
  onError: (thrown: unknown) => void;
  children: ReactNode;
}

interface BoundaryState {
  failed?: boolean;
  status?: ToolCallStatus;
}

/** Keeps a host's `render` that throws from taking the chat down. */
export class RenderBoundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(): BoundaryState {
    return { failed: true };
  }

  static getDerivedStateFromProps({ status }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return status === state.status ? null : { status, failed: false };
  }

  override componentDidCatch(thrown: unknown): void {
    this.props.onError(thrown);
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

import type { ReactNode } from "react";

/** One component type for every `render`, so that an inline function keeps its state and may use hooks. */
export function Rendered<Value>({ render, value }: { render: (value: Value) => ReactNode; value: Value }): ReactNode {
  return render(value);
}

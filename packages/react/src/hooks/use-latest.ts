import { useEffect, useRef } from "react";

/** The value of the latest render, for code that outlives one and must not be set up again for each. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  useEffect(() => {
    latest.current = value;
  });
  return latest;
}

import { useEffect, useRef } from "react";
import type { Registration, Registry } from "#client/internal";

/** Keeps the latest `value` registered while mounted. It subscribes to nothing, so the chat never renders its caller. */
export function useRegistration<Value>(registry: Registry<Value>, name: string, value: Value | undefined): void {
  const latest = useRef(value);
  const registration = useRef<Registration<Value>>(undefined);
  const active = value !== undefined;

  useEffect(() => {
    latest.current = value;
    if (value !== undefined) registration.current?.update(value);
  });
  useEffect(() => {
    if (!active) return;
    const added = registry.add(name, latest.current as Value);
    registration.current = added;
    return () => {
      registration.current = undefined;
      added.remove();
    };
  }, [registry, name, active]);
}

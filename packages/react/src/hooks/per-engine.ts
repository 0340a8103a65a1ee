import type { Copilot } from "#client/internal";

/** Gives each engine a value of its own, made when first asked for. An unused feature then costs the provider nothing. */
export function perEngine<Value>(create: () => Value): (engine: Copilot) => Value {
  const values = new WeakMap<Copilot, Value>();
  return (engine) => {
    const value = values.get(engine) ?? create();
    values.set(engine, value);
    return value;
  };
}

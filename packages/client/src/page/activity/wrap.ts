/** Replaces a function until the signal fires. If someone has wrapped ours since, it stays in their chain. */
export function wrap<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  signal: AbortSignal,
  make: (inner: Owner[Key]) => Owner[Key],
): void {
  const original = owner[key];
  const wrapper = make(original);
  owner[key] = wrapper;
  signal.addEventListener("abort", () => {
    if (owner[key] === wrapper) owner[key] = original;
  });
}

/** The same for a method of a prototype. `run` is given the method that it replaces, and then the arguments. */
export function wrapMethod<Key extends string, Owner extends Record<Key, (...args: never[]) => unknown>>(
  prototype: Owner,
  key: Key,
  signal: AbortSignal,
  run: (this: Owner, original: Owner[Key], ...args: Parameters<Owner[Key]>) => unknown,
): void {
  wrap(prototype, key, signal, (original) => {
    function wrapper(this: Owner, ...args: Parameters<Owner[Key]>): unknown {
      return run.call(this, original, ...args);
    }
    return wrapper as Owner[Key];
  });
}

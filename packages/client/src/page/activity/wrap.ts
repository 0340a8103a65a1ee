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

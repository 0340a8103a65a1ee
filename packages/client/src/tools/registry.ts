export interface Registration<Value> {
  update(value: Value): void;
  remove(): void;
}

/** Values by name. The latest registration of a name wins, and the one before it returns when it is removed. */
export interface Registry<Value> {
  get(name: string): Value | undefined;
  /** Sorted by name, so that the order of mounting does not change a request. */
  entries(): [string, Value][];
  add(name: string, value: Value): Registration<Value>;
  subscribe(listener: () => void): () => void;
}

export function createRegistry<Value>(): Registry<Value> {
  const slots = new Set<{ name: string; value: Value }>();
  const listeners = new Set<() => void>();
  const latest = (): Map<string, Value> => new Map(Array.from(slots, ({ name, value }) => [name, value]));

  function notify(): void {
    for (const listener of listeners) listener();
  }

  return {
    get: (name) => [...slots].findLast((slot) => slot.name === name)?.value,
    entries: () => [...latest()].sort(([a], [b]) => (a < b ? -1 : 1)),
    add(name, value) {
      const slot = { name, value };
      slots.add(slot);
      notify();
      return {
        update(next) {
          if (slot.value === next) return;
          slot.value = next;
          notify();
        },
        remove() {
          slots.delete(slot);
          notify();
        },
      };
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

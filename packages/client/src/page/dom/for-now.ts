/** Remembers the function's answers until the running script ends, which spans one reading of the page. */
export function forNow<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.has(key)) return known.get(key) as Value;
    if (known.size === 0) queueMicrotask(() => known.clear());
    const value = find(key);
    known.set(key, value);
    return value;
  };
}

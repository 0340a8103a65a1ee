/** A `StorageAdapter` that is quick enough for thousands of schedules. It passes the conformance suite. */
export function memoryStorage() {
  const threads = new Map();
  const deleted = new Set();
  const nameOf = ({ userId, threadId }) => JSON.stringify([userId, threadId]);
  const at = (key) => threads.get(nameOf(key));
  const isBefore = (a, b) => a.updatedAt < b.updatedAt || (a.updatedAt === b.updatedAt && a.id < b.id);
  const messagesOf = (entry) => [...(entry?.messages.values() ?? [])].map((text) => JSON.parse(text));

  return {
    async addThread(userId, row) {
      const name = nameOf({ userId, threadId: row.id });
      if (!threads.has(name) && !deleted.has(name))
        threads.set(name, { userId, row: { ...row }, messages: new Map(), files: new Map() });
    },
    getThread: async (key) => at(key) && { ...at(key).row },
    listThreads: async (userId, { search = "", after, limit }) =>
      [...threads.values()]
        .filter((entry) => entry.userId === userId && (!after || isBefore(entry.row, after)))
        .filter((entry) =>
          [entry.row.title.toLowerCase(), ...messagesOf(entry).map((one) => one.searchText)].some((text) =>
            text.includes(search),
          ),
        )
        .map(({ row: { state: _, version: __, ...info } }) => info)
        .sort((a, b) => (isBefore(a, b) ? 1 : -1))
        .slice(0, limit),
    renameThread: async (key, title) => void Object.assign(at(key)?.row ?? {}, { title }),
    swapState: async (key, version, state) =>
      at(key)?.row.version === version && !!Object.assign(at(key).row, { state, version: version + 1 }),
    deleteThread: async (key) => void (threads.delete(nameOf(key)) && deleted.add(nameOf(key))),
    async addMessage(key, message) {
      const entry = at(key);
      if (!entry || entry.messages.has(message.id)) return;
      entry.messages.set(message.id, JSON.stringify(message));
      entry.row.updatedAt = Math.max(entry.row.updatedAt, message.createdAt);
    },
    getMessages: async (key) => messagesOf(at(key)),
    async findOldThreads({ userIdPrefix, createdBefore, after, limit }) {
      return [...threads]
        .filter(
          ([name, { userId, row }]) =>
            userId.startsWith(userIdPrefix) && row.createdAt < createdBefore && (!after || name > nameOf(after)),
        )
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .slice(0, limit)
        .map(([, { userId, row }]) => ({ userId, threadId: row.id }));
    },
    dropThread: async (key, version) => at(key)?.row.version === version && threads.delete(nameOf(key)),
    addFile: async (key, ref, bytes) => void at(key)?.files.set(ref, bytes),
    getFile: async (key, ref) => at(key)?.files.get(ref),
  };
}

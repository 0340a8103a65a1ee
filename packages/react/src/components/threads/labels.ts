function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export const threadLabels = {
  search: "Search chats",
  untitled: "Untitled",
  noThreads: "No chats yet",
  noMatches: "No chats match",
  showMore: "Show more",
  rename: "Rename",
  threadTitle: "Chat title",
  delete: "Delete",
  confirmDelete: "Delete this chat?",
  /** `locale` is the label of that name. A chat of this year shows its time, an older one its year. */
  updated(time: number, locale?: string): string {
    const date = new Date(time);
    const isThisYear = date.getFullYear() === new Date().getFullYear();
    const detail = isThisYear ? ({ hour: "numeric", minute: "2-digit" } as const) : ({ year: "numeric" } as const);
    return date.toLocaleString(locale, { month: "short", day: "numeric", ...detail });
  },
  import: "Import",
  importing: (done: number, total: number): string => `Importing… ${done} of ${total}`,
  /** `threads` counts new chats. Messages can also be added to chats that were already there. */
  imported(threads: number, messages: number): string {
    if (!threads && !messages) return "Nothing new to import.";
    return `${threads ? `Imported ${count(threads, "chat")}. ` : ""}Added ${count(messages, "message")}.`;
  },
};

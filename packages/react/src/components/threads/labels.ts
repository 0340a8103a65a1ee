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
  updated: (time: number): string =>
    new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }),
  export: "Export",
  import: "Import",
  imported: (threads: number, messages: number): string =>
    messages ? `Imported ${threads} ${threads === 1 ? "chat" : "chats"}.` : "Nothing new to import.",
};

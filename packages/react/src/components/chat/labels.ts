export const chatLabels = {
  resize: "Resize panel",
  newChat: "New chat",
  transcript: "Conversation",
  needsAnswer: "The assistant needs your answer.",
  showEarlier: "Show earlier",
  jumpToLatest: "Jump to latest",
  dropFiles: "Drop files to attach",
  export: "Export",
  storageFailed: "There is a problem with saved chats",
  history: "Chat history",
  chatUnreachable: "Your chat cannot be loaded right now.",
};

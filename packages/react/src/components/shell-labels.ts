import { threadLabels } from "./threads/labels.js";

export const shellLabels = {
  ...threadLabels,
  title: "Assistant",
  open: "Open assistant",
  close: "Close",
  resize: "Resize panel",
  newChat: "New chat",
  transcript: "Conversation",
  needsAnswer: "The assistant needs your answer.",
  showEarlier: "Show earlier",
  jumpToLatest: "Jump to latest",
  dropFiles: "Drop files to attach",
  loadFailed: "This part of the chat could not be loaded.",
  storageFailed: "There is a problem with saved chats",
  history: "Chat history",
};

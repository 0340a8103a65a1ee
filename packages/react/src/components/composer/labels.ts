export const composerLabels = {
  message: "Message",
  placeholder: "Ask anything…",
  send: "Send",
  attach: "Attach files",
  preparing: "Reading…",
  doubtfulWords: (name: string): string => `Do these words from ${name} look right? If not, choose another reading.`,
  remove: (name: string): string => `Remove ${name}`,
  dismiss: "Dismiss",
  queued: "Queued",
  unqueue: "Take back",
  /** Names the list that opens after `@` or `/`. */
  choices: "Choices",
  searching: "Searching…",
  noChoices: "Nothing matches",
  searchFailed: "The search did not work",
  actionFailed: "That did not work. Try again.",
};

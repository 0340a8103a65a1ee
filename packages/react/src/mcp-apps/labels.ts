export const mcpAppLabels = {
  /** `name` is a tool's, in words. */
  appWantsCall: (name: string): string => `This view wants to run “${name}”`,
  appWantsSay: "This view wants to write this in the chat, in your name",
  appWantsOpen: "This view wants to open a link",
};

export const longChatLabels = {
  summarized: "Earlier messages were summarised",
  summaryNote: "The assistant now sees this summary in place of the earlier messages.",
  viewsLeftOut: "Older views of the page were left out",
  turnsLeftOut: "The assistant no longer sees the messages above",
  textCut: "Too long: the assistant sees only its start and end",
  fileLeftOut: (name: string): string => `The assistant no longer sees ${name}`,
  bringBack: "Bring back",
  /** The name of the file, without its ending, in which left-out text is attached again. */
  leftOutText: "Left-out text",
};

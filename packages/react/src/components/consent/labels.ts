export const consentLabels = {
  consentPicture: "Show this screenshot to the assistant?",
  consentText: "Show this text to the assistant?",
  share: "Share",
  dontShare: "Don't share",
  allowForChat: "Allow for this chat",
  allowedInChat: (what: string): string => `Allowed in this chat: ${what}`,
  withdraw: "Withdraw",
};

export const pageConsentLabels = {
  consentPage: "The assistant asks to read this page. Remove any line that it should not see.",
  consentDiagnostics: "The assistant asks for this page's recent errors. Remove any line that it should not see.",
  consentExact: "Exactly what is shared",
  consentPreview: "Screenshot preview",
  lostMask: "Something that you hid earlier may have moved or changed. Check that it does not show here.",
  hiddenElsewhere: "You hid something in this chat on another device. Check that it does not show here.",
  hiddenEarlier:
    "This chat is long, and you may have hidden something earlier in it. Check that it does not show here.",
  appSends: "The app also sends some things by itself",
  appSendsNote:
    "From now on, the words that you hide are left out of these too. What was already sent cannot be taken back.",
  maskedText: "hidden",
  removeLine: (line: number): string => `Remove line ${line}`,
  restoreLine: (line: number): string => `Put back line ${line}`,
  blackOutHint: "Drag over anything to black it out.",
  blackOutKeys: "Move with the arrow keys. Press Enter at two corners to black out the box between them.",
  blackedOut: (count: number): string => `${count} blacked out`,
  blackOutFailed: "The picture could not be blacked out, so it was not shared.",
  blackOutDone: "Done",
  undo: "Undo",
  largerView: "Larger view",
};

/** "orderId" and "order_id" both read "Order id". */
function inWords(name: string): string {
  const words = name
    .replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=[\p{L}\d])(?:_+|-(?=\p{L}))/gu, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const toolLabels = {
  toolTitle: inWords,
  toolResult: "Result",
  toolElsewhere: "This cannot be done on this page. Go back to the page where you asked for it, or deny it.",
  notHere: "Not on this page",
  steps: (count: number): string => `${count} steps`,
  /** The name of an argument, or of a field of a result. */
  fieldName: inWords,
  yes: "Yes",
  no: "No",
  noValue: "None",
  moreItems: (count: number): string => `and ${count} more`,
  approve: "Approve",
  deny: "Deny",
  denyReason: "Reason (optional)",
};

/** Offered in an empty chat. The demo model has a script for every one. */
export const SUGGESTIONS = [
  "Create an invoice for Hotel Miramar for $480",
  "Show me how to create an invoice",
  "What is on my screen?",
  "Show only shipped orders",
  "Where do I export this?",
  "Refund order 1046",
  "What else can you do?",
];

const ANYWHERE = [
  "Create an invoice for Hotel Miramar for $480",
  "Show me how to create an invoice",
  "What is on my screen?",
];

/** Offered in an empty chat, by route. The demo model has a script for every one. */
export const SUGGESTIONS = {
  "/": [
    ...ANYWHERE,
    "Show only shipped orders",
    "Where do I export this?",
    "Refund order 1046",
    "What else can you do?",
  ],
  "/news": ["Write the newsletter", "Design a label for the winter roast", "What else can you do?"],
  "/invoices": [...ANYWHERE, "What else can you do?"],
};

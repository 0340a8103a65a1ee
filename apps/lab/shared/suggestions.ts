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
  "/invoices": [
    "Import a sheet of invoices",
    ...ANYWHERE,
    "Which invoices are overdue?",
    "Where is the currency setting?",
    "What else can you do?",
  ],
  "/settings": ["Are amounts converted to the new currency?", "Take me to the invoices", "What else can you do?"],
  "/help": ["Can I refund part of an order?", "Where is the currency setting?", "What else can you do?"],
};

/** The app's help. The Help page shows it, and the Runtime searches it. */
export const HELP = [
  {
    id: "refunds",
    title: "Refunds and cancellations",
    text: "An order can be cancelled or refunded once. A refund is always for the whole amount. Ask the assistant, with the order's number, and approve what it proposes.",
  },
  {
    id: "payment-terms",
    title: "Payment terms",
    text: "Each invoice has a due date, and is overdue from the day after. Customers pay by bank transfer, card or direct debit. One invoice can be for up to 100,000.",
  },
  {
    id: "currency",
    title: "Billing in another currency",
    text: "Choose the invoice currency in Settings. It changes the sign on all invoices. Amounts are not converted, and orders stay in dollars.",
  },
  {
    id: "export",
    title: "Taking orders to a spreadsheet",
    text: "The export button on the Orders page downloads a CSV file. Any spreadsheet program opens it.",
  },
  {
    id: "newsletter",
    title: "Writing the newsletter",
    text: "The draft on the News page has a subject, an offer and a text. It is kept until you close the tab.",
  },
];

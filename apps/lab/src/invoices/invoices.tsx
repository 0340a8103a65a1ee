import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useCopilotContext } from "sightline/react";
import { dayInWords, type Invoice, sampleInvoices } from "../../shared/invoices.js";
import { PageHead } from "../page-head.js";
import { useRequest } from "../use-request.js";
import { InvoiceForm } from "./invoice-form.js";

/** As a spreadsheet saves it in much of Europe, with a title above the header. */
function sampleSheet(): string {
  const rows = sampleInvoices();
  const lines = [["Invoices to enter"], [], Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  return `data:text/csv;charset=utf-8,${encodeURIComponent(`\uFEFF${lines.map((line) => line.join(";")).join("\r\n")}`)}`;
}

/** A page with no tool of its own. The copilot works it as a person would. */
export function Invoices({ currency, hasDockedChat }: { currency: string; hasDockedChat: boolean }): ReactNode {
  const { data: invoices = [], error, reload } = useRequest<Invoice[]>("/shop/invoices");
  const [isAdding, setIsAdding] = useState(false);
  const [saved, setSaved] = useState<Invoice>();
  const money = new Intl.NumberFormat("en-US", { style: "currency", currency, maximumFractionDigits: 0 });
  useCopilotContext("Open dialog", isAdding ? "New invoice" : "none");

  async function finish(invoice: Invoice): Promise<void> {
    await reload();
    setSaved(invoice);
    setIsAdding(false);
  }

  return (
    <main className="dashboard">
      <PageHead title="Invoices" note="all that are open">
        {/* A popup or sidebar rises above a modal dialog. A chat that is part of the page would lie beneath it. */}
        <Dialog.Root open={isAdding} onOpenChange={setIsAdding} modal={!hasDockedChat}>
          <Dialog.Trigger className="primary" onClick={() => setSaved(undefined)}>
            New invoice
          </Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay className="backdrop" />
            <Dialog.Content
              className="card dialog"
              aria-describedby={undefined}
              onInteractOutside={(event) => hasDockedChat && event.preventDefault()}
            >
              <Dialog.Title>New invoice</Dialog.Title>
              <InvoiceForm onSaved={finish} />
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
      </PageHead>
      {error && (
        <p className="problem" role="alert">
          The invoices could not be loaded: {error.message}
        </p>
      )}
      <output className="saved">{saved && `Invoice #${saved.id} for ${saved.customer} was saved.`}</output>
      <section className="card table-card">
        <table aria-label="Open invoices">
          <thead>
            <tr>
              <th>Invoice</th>
              <th>Customer</th>
              <th>Due</th>
              <th className="optional">Payment</th>
              <th className="optional">Notes</th>
              <th>Amount</th>
            </tr>
          </thead>
          <tbody>
            {invoices.map(({ id, customer, due, payment, reminds, isLocked, amount }) => (
              <tr key={id} data-new={id === saved?.id || undefined}>
                <td>#{id}</td>
                <td>{customer}</td>
                <td>{dayInWords(due)}</td>
                <td className="optional">{payment}</td>
                <td className="optional muted">
                  {[reminds && "Reminder", isLocked && "Locked"].filter(Boolean).join(", ")}
                </td>
                <td>{money.format(amount)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p>
        <a href={sampleSheet()} download="invoices.csv">
          Sample sheet
        </a>
      </p>
    </main>
  );
}

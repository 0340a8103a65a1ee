import { Dialog, RadioGroup, Select, Switch } from "radix-ui";
import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { z } from "zod";
import { CUSTOMERS, dayIn, type Invoice, type NewInvoice, newInvoiceSchema, PAYMENTS } from "../../shared/invoices.js";
import { request } from "../request.js";

type Faults = Partial<Record<keyof NewInvoice | "form", string[]>>;

/** Radix controls, with nothing in them for the copilot. */
export function InvoiceForm({ onSaved }: { onSaved(invoice: Invoice): Promise<void> }): ReactNode {
  const [faults, setFaults] = useState<Faults>({});
  const [isSaving, setIsSaving] = useState(false);
  const paymentLabel = useId();
  const reminder = useId();

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (isSaving) return;
    // The Lab keeps no passwords. It only notes that there is one.
    const { amount, reminds, password, ...rest } = Object.fromEntries(new FormData(event.currentTarget));
    const entered = { ...rest, amount: Number(amount), reminds: Boolean(reminds), isLocked: Boolean(password) };
    const { data, error } = newInvoiceSchema.safeParse(entered);
    setFaults(error ? z.flattenError(error).fieldErrors : {});
    if (error) return;
    setIsSaving(true);
    try {
      await onSaved(await request<Invoice>("/shop/invoices", data));
    } catch (cause) {
      setFaults({ form: [`The invoice was not saved: ${(cause as Error).message}`] });
      setIsSaving(false);
    }
  }

  return (
    <form className="invoice-form" noValidate aria-busy={isSaving} onSubmit={submit}>
      <Field label="Customer" faults={faults.customer} isWide>
        {(field) => (
          <Select.Root name="customer" required>
            <Select.Trigger className="list-button" {...field}>
              <Select.Value placeholder="Choose…" />
              <Select.Icon>▾</Select.Icon>
            </Select.Trigger>
            <Select.Portal>
              <Select.Content className="list" position="popper" sideOffset={4}>
                <Select.Viewport>
                  {CUSTOMERS.map((customer) => (
                    <Select.Item key={customer} value={customer}>
                      <Select.ItemText>{customer}</Select.ItemText>
                    </Select.Item>
                  ))}
                </Select.Viewport>
              </Select.Content>
            </Select.Portal>
          </Select.Root>
        )}
      </Field>
      <Field label="Amount" faults={faults.amount}>
        {(field) => <input {...field} name="amount" type="number" required placeholder="240" />}
      </Field>
      <Field label="Due date" faults={faults.due}>
        {(field) => <input {...field} name="due" type="date" required defaultValue={dayIn(14)} />}
      </Field>
      <div className="field wide">
        <span id={paymentLabel}>Payment</span>
        <RadioGroup.Root className="segments" name="payment" defaultValue={PAYMENTS[0]} aria-labelledby={paymentLabel}>
          {PAYMENTS.map((payment) => (
            <RadioGroup.Item key={payment} value={payment}>
              {payment}
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      </div>
      <Field label="Password to lock it (optional)" isWide>
        {(field) => <input {...field} name="password" type="password" autoComplete="new-password" />}
      </Field>
      <div className="choices wide">
        <Switch.Root className="switch" id={reminder} name="reminds">
          <Switch.Thumb />
        </Switch.Root>
        <label htmlFor={reminder}>Send a reminder</label>
      </div>
      {faults.form && (
        <p className="problem wide" role="alert">
          {faults.form}
        </p>
      )}
      <div className="choices wide form-end">
        <Dialog.Close>Cancel</Dialog.Close>
        <button type="submit" className="primary">
          Save invoice
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  faults?: string[];
  isWide?: boolean;
  children(field: { id: string; "aria-invalid": boolean; "aria-describedby": string | undefined }): ReactNode;
}

function Field({ label, faults, isWide, children }: FieldProps): ReactNode {
  const id = useId();
  const faultId = faults && `${id}-fault`;
  return (
    <div className={isWide ? "field wide" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(faults), "aria-describedby": faultId })}
      {faults && (
        <small id={faultId} role="alert">
          {faults[0]}
        </small>
      )}
    </div>
  );
}

import type { ReactNode } from "react";
import { PageHead } from "../page-head.js";
import { Select } from "../select.js";

const CURRENCIES = { USD: "US dollar", EUR: "Euro", GBP: "Pound sterling" };

export type Currency = keyof typeof CURRENCIES;

export function ShopSettings({
  currency,
  onChange,
}: {
  currency: Currency;
  onChange(next: Currency): void;
}): ReactNode {
  return (
    <main className="dashboard">
      <PageHead title="Settings" note="for the whole shop" />
      <section className="card" aria-label="Billing">
        <Select label="Invoice currency" value={currency} options={CURRENCIES} onChange={onChange} />
      </section>
    </main>
  );
}

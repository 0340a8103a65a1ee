import { type ReactNode, useState } from "react";
import { applyFilter, DAYS, type Filter, type Order } from "../../shared/orders.js";
import { useOrderTools } from "../copilot/use-order-tools.js";
import { PageHead } from "../page-head.js";
import { request } from "../request.js";
import { useRequest } from "../use-request.js";
import { exportCsv } from "./export-csv.js";
import { OrderForm } from "./order-form.js";
import { OrderTable } from "./order-table.js";
import { RevenueChart } from "./revenue-chart.js";
import { Totals } from "./totals.js";

export function Dashboard({ layoutBug }: { layoutBug: boolean }): ReactNode {
  const { data: orders = [], error, reload } = useRequest<Order[]>("/shop/orders");
  const [filter, setFilter] = useState<Filter>({});
  const [syncFailed, setSyncFailed] = useState(false);
  const shown = applyFilter(orders, filter);
  useOrderTools({ orders, filter, setFilter, reload });

  async function sync(): Promise<void> {
    try {
      await request("/shop/sync?account=ember-4471", {});
    } catch (cause) {
      console.error("Carrier sync failed:", cause);
      setSyncFailed(true);
    }
  }

  return (
    <main className="dashboard">
      <PageHead title="Orders" note={`last ${DAYS} days`}>
        <div className="actions" data-layout-bug={layoutBug || undefined}>
          <button type="button" onClick={sync}>
            Sync carrier
          </button>
          <button type="button" onClick={() => exportCsv(shown)}>
            Export CSV
          </button>
        </div>
      </PageHead>
      {(error || syncFailed) && (
        <p className="problem" role="alert">
          {error ? `The orders could not be loaded: ${error.message}` : "Something went wrong."}
        </p>
      )}
      <Totals orders={shown} />
      <div className="panels">
        <RevenueChart orders={shown} />
        <OrderForm onCreated={reload} />
        <OrderTable orders={shown} filter={filter} onFilter={setFilter} />
      </div>
    </main>
  );
}

import fakeRest from "ra-data-fakerest";
import * as Ra from "react-admin";
import { createRoot } from "react-dom/client";
import { CopilotPopup, CopilotProvider, usePageActions, usePageTools } from "sightline/react";
import "sightline/styles.css";

const customers = Array.from({ length: 60 }, (_, at) => ({ id: at + 1, name: `Customer ${at + 1}` }));
const invoices = customers
  .slice(0, 10)
  .map(({ id }) => ({ id, customer_id: id, due: "2031-01-02", status: "Draft", amount: id }));
const statuses = ["Draft", "Sent", "Paid"].map((name) => ({ id: name, name }));
window.data = fakeRest({ customers, invoices }, false, 200);

const list = (
  <Ra.List>
    <Ra.Datagrid>
      <Ra.ReferenceField source="customer_id" reference="customers" />
      <Ra.DateField source="due" />
      <Ra.TextField source="status" />
      <Ra.NumberField source="amount" />
    </Ra.Datagrid>
  </Ra.List>
);

const create = (
  <Ra.Create redirect="list">
    <Ra.SimpleForm>
      <Ra.ReferenceInput source="customer_id" reference="customers">
        <Ra.AutocompleteInput validate={Ra.required()} />
      </Ra.ReferenceInput>
      <Ra.DateInput source="due" />
      <Ra.SelectInput source="status" choices={statuses} />
      <Ra.NumberInput source="amount" validate={Ra.required()} />
    </Ra.SimpleForm>
  </Ra.Create>
);

function Tools() {
  usePageTools({ consent: JSON.parse(new URLSearchParams(location.search).get("set") ?? "{}").consent ?? false });
  usePageActions({ consent: false });
  return null;
}

createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot">
    <Ra.Admin dataProvider={data} disableTelemetry>
      <Ra.Resource name="invoices" list={list} create={create} />
      <Ra.Resource name="customers" recordRepresentation="name" />
    </Ra.Admin>
    <Tools />
    <CopilotPopup defaultOpen />
  </CopilotProvider>,
);

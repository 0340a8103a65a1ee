import fakeRest from "ra-data-fakerest";
import { Admin, Datagrid, EditButton, List, Resource, TextField } from "react-admin";
import { createRoot } from "react-dom/client";
import { CopilotProvider, CopilotSidebar } from "sightline/react";
import "sightline/styles.css";

const COLUMNS = ["reference", "customer", "supplier", "warehouse", "carrier", "account", "region"];
const orders = Array.from({ length: 8 }, (_, id) => ({
  id,
  ...Object.fromEntries(COLUMNS.map((column) => [column, `${column}_number_${id}`])),
}));

function Orders() {
  return (
    <List>
      <Datagrid rowClick={false}>
        {COLUMNS.map((column) => (
          <TextField key={column} source={column} />
        ))}
        <EditButton />
      </Datagrid>
    </List>
  );
}

createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot">
    <Admin dataProvider={fakeRest({ orders })} disableTelemetry>
      <Resource name="orders" list={Orders} edit={Orders} />
    </Admin>
    <CopilotSidebar />
  </CopilotProvider>,
);

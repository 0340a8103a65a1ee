import simpleRest from "ra-data-simple-rest";
import { Children } from "react";
import * as Ra from "react-admin";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  usePageActions,
  usePageTools,
  useRoutines,
} from "sightline/react";
import "sightline/styles.css";

const { apiUrl, mutationMode, isSaved, hasRoutines } = JSON.parse(new URLSearchParams(location.search).get("set"));
const { release } = localStorage;
const inOrder = (...parts) => Children.toArray(release ? parts.reverse() : parts);

const list = (
  <Ra.List filters={[<Ra.SearchInput key="q" source="q" alwaysOn />]}>
    <Ra.Datagrid rowClick={false} bulkActionButtons={<Ra.BulkDeleteButton mutationMode={mutationMode} />}>
      {inOrder(
        <Ra.TextField source="name" />,
        <Ra.TextField source="city" />,
        <Ra.NumberField source="credit_limit" />,
        <Ra.EditButton />,
      )}
    </Ra.Datagrid>
  </Ra.List>
);

const form = (
  <Ra.SimpleForm>
    {inOrder(
      <Ra.TextInput source="name" validate={Ra.required()} />,
      <Ra.TextInput source="city" />,
      <Ra.ReferenceInput source="manager_id" reference="managers">
        <Ra.AutocompleteInput />
      </Ra.ReferenceInput>,
      <Ra.NumberInput source="credit_limit" label={release === "renamed" ? "Credit limit in cents" : undefined} />,
    )}
  </Ra.SimpleForm>
);

function Tools() {
  usePageTools({ consent: false });
  usePageActions({ consent: false });
  return null;
}

function Routines() {
  useRoutines();
  return null;
}

createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot" storage={isSaved && browserStorage({ scope: "ada" })}>
    <Ra.Admin dataProvider={simpleRest(apiUrl)} disableTelemetry>
      <Ra.Resource
        name="customers"
        list={list}
        create={<Ra.Create redirect="list">{form}</Ra.Create>}
        edit={<Ra.Edit mutationMode={mutationMode}>{form}</Ra.Edit>}
      />
      <Ra.Resource name="managers" recordRepresentation="name" />
    </Ra.Admin>
    <Tools />
    {hasRoutines && <Routines />}
    <CopilotPopup defaultOpen />
  </CopilotProvider>,
);

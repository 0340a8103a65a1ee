import fakeDataProvider from "ra-data-fakerest";
import {
  Admin,
  AutocompleteInput,
  BooleanField,
  Create,
  Datagrid,
  DateField,
  DateInput,
  DeleteButton,
  EditButton,
  List,
  NumberField,
  NumberInput,
  Resource,
  required,
  SelectInput,
  SimpleForm,
  TextField,
  TextInput,
} from "react-admin";

const SUPPLIERS = ["Harbour Mills", "Juniper Foods", "Okafor & Daughters", "North Pier Books", "Studio Lindqvist"];
const STATUSES = ["draft", "sent", "overdue"];
const choices = (names) => names.map((name) => ({ id: name, name }));

const invoices = Array.from({ length: 60 }, (_, index) => ({
  id: index + 1,
  reference: `INV-${1001 + index}`,
  supplier: SUPPLIERS[index % 5],
  date: `2026-0${1 + (index % 9)}-${10 + (index % 18)}`,
  amount: 80 + index * 37.5,
  status: STATUSES[index % 3],
  paid: index % 2 === 0,
}));

function Invoices() {
  return (
    <List perPage={25} filters={[<TextInput key="q" source="q" label="Search" alwaysOn />]}>
      <Datagrid>
        <TextField source="reference" />
        <TextField source="supplier" />
        <DateField source="date" />
        <NumberField source="amount" />
        <TextField source="status" />
        <BooleanField source="paid" />
        <EditButton />
        <DeleteButton />
      </Datagrid>
    </List>
  );
}

function Form() {
  return (
    <Create>
      <SimpleForm>
        <AutocompleteInput source="supplier" choices={choices(SUPPLIERS)} validate={required()} />
        <DateInput source="date" />
        <SelectInput source="status" choices={choices(STATUSES)} defaultValue="draft" />
        <NumberInput source="amount" />
      </SimpleForm>
    </Create>
  );
}

const dataProvider = fakeDataProvider({ invoices }, false);

export function App() {
  return (
    <Admin dataProvider={dataProvider} disableTelemetry>
      <Resource name="invoices" list={Invoices} create={Form} edit={Form} />
    </Admin>
  );
}

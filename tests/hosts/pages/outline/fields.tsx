import { Slider, Switch } from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { Select as AntSelect } from "antd";
import { Dialog } from "radix-ui";
import { Checkbox, ListBox, ListBoxItem } from "react-aria-components";
import ReactSelect from "react-select";

const towns = Array.from({ length: 200 }, (_, index) => ({ value: index, label: `Town ${index}` }));

export function App() {
  return (
    <main style={{ display: "grid", gap: 12, width: 400 }}>
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Due" />
      </LocalizationProvider>
      <Slider aria-label="Discount" defaultValue={20} />
      <Switch slotProps={{ input: { "aria-label": "Urgent" } }} />
      <Checkbox defaultSelected>Gift wrap</Checkbox>
      <ReactSelect aria-label="Origin" isSearchable={false} options={towns} defaultValue={towns[3]} />
      <AntSelect aria-label="Destination" options={towns} defaultValue={1} />
      <ListBox aria-label="Depots" selectionMode="single" style={{ height: 60, lineHeight: "20px", overflow: "auto" }}>
        {towns.map(({ value, label }) => (
          <ListBoxItem key={value}>{label}</ListBoxItem>
        ))}
      </ListBox>
      <Dialog.Root>
        <Dialog.Trigger>Rename</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Content aria-describedby={undefined} style={{ position: "fixed", top: 40, left: 500 }}>
            <Dialog.Title>Rename the order</Dialog.Title>
            <input aria-label="New name" />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </main>
  );
}

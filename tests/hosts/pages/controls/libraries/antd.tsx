import * as Ant from "antd";
import { asOptions, MANY, SUPPLIERS, useAppState } from "../app-state.js";

function item(label, Control, props, initial = null, read = (value) => value) {
  return function Item() {
    const [, setValue] = useAppState(initial);
    return (
      <Ant.Form initialValues={{ field: initial }} onValuesChange={({ field }) => setValue(read(field))}>
        <Ant.Form.Item name="field" label={label}>
          <Control {...props} />
        </Ant.Form.Item>
      </Ant.Form>
    );
  };
}

export const LongSelect = item("Depot", Ant.Select, { options: asOptions(MANY) }, "Depot 1");
export const SearchSelect = item("Depot", Ant.Select, { options: asOptions(MANY), showSearch: true });
export const Tags = item("Supplier", Ant.Select, { options: asOptions(SUPPLIERS), mode: "multiple" }, ["Alder Timber"]);
export const Day = item("Due", Ant.DatePicker, {}, null, (day) => day?.format("YYYY-MM-DD") ?? null);
export const Amount = item("Amount", Ant.InputNumber, { max: 100, precision: 2 });
export const Slider = item("Discount", Ant.Slider, { ariaLabelForHandle: "Discount" }, 20);

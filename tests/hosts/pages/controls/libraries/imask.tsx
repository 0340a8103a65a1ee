import { IMaskInput } from "react-imask";
import { useAppState } from "../app-state.js";

function masked(label, props) {
  return function Field() {
    const [value, setValue] = useAppState("");
    return <IMaskInput aria-label={label} unmask value={value} onAccept={(next) => setValue(next)} {...props} />;
  };
}

export const Phone = masked("Phone", { mask: "(000) 000-0000", lazy: false });
export const Amount = masked("Amount", { mask: Number, thousandsSeparator: ",", radix: "." });

import dayjs from "dayjs";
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
export const GermanWeight = masked("Gewicht", {
  lang: "de",
  mask: Number,
  scale: 3,
  thousandsSeparator: ".",
  radix: ",",
  mapToRadix: [],
});

export function Day() {
  const [, setDay] = useAppState(null);
  return (
    <IMaskInput
      aria-label="Due"
      placeholder="dd.mm.yyyy"
      mask={Date}
      onAccept={(_, { masked }) => setDay(masked.isComplete ? dayjs(masked.date).format("YYYY-MM-DD") : null)}
    />
  );
}

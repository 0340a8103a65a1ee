import { DatePicker, DateTimePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import { useAppState } from "../app-state.js";

function picker(Picker, format, initial = null) {
  return function Field() {
    const [, setValue] = useAppState(initial);
    return (
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <Picker
          label="Due"
          defaultValue={initial && dayjs(initial)}
          onChange={(day) => setValue(day?.format(format) ?? null)}
        />
      </LocalizationProvider>
    );
  };
}

export const Day = picker(DatePicker, "YYYY-MM-DD");
export const Calendar = picker(DatePicker, "YYYY-MM-DD", "2031-03-02");
export const Moment = picker(DateTimePicker, "YYYY-MM-DD HH:mm");

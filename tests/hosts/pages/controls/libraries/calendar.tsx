import { Calendar } from "@fullcalendar/core";
import dayGrid from "@fullcalendar/daygrid";
import interaction from "@fullcalendar/interaction";
import timeGrid from "@fullcalendar/timegrid";
import { widget } from "../widget.js";

function calendar(options) {
  return widget('<section aria-label="Schedule"></section>', null, (box, setState) => {
    const calendar = new Calendar(box.firstChild, {
      plugins: [dayGrid, timeGrid, interaction],
      initialDate: "2031-03-12",
      timeZone: "UTC",
      headerToolbar: false,
      height: 500,
      editable: true,
      events: [{ title: "Stocktake", start: "2031-03-10T09:00" }],
      dateClick({ date, allDay, dateStr }) {
        calendar.addEvent({ title: "New visit", start: date, allDay });
        setState(`New visit ${dateStr}`);
      },
      eventDrop: ({ event }) => setState(`${event.title} ${event.startStr}`),
      ...options,
    });
    calendar.render();
  });
}

export const Month = calendar({ initialView: "dayGridMonth" });

/** Ten rows of an hour from 8:00, and seven columns from Sunday 9 March. A slot is no element of its own. */
export const Week = calendar({
  initialView: "timeGridWeek",
  allDaySlot: false,
  slotMinTime: "08:00",
  slotMaxTime: "18:00",
  slotDuration: "01:00",
  expandRows: true,
});

// The router drops the query, so a reload finds it here.
sessionStorage.habits = new URLSearchParams(location.search).get("habits") ?? sessionStorage.habits;

/** How this seed's app is written. See `support/weather.ts`. */
export const habits = JSON.parse(sessionStorage.habits);

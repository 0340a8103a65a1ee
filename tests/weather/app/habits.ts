/** How this seed's app is written. See `support/weather.ts`. */
export const habits = JSON.parse(new URLSearchParams(location.search).get("habits"));

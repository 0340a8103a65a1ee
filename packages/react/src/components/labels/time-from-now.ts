/** "in 45 seconds" or "in 1 hour". It rounds up, so that whoever waits that long has waited long enough. */
export function timeFromNow(seconds: number, locale: string): string {
  const format = new Intl.RelativeTimeFormat(locale);
  if (seconds < 60) return format.format(Math.ceil(seconds), "second");
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 120 && minutes !== 60) return format.format(minutes, "minute");
  const hours = Math.ceil(minutes / 60);
  return hours < 48 ? format.format(hours, "hour") : format.format(Math.ceil(hours / 24), "day");
}

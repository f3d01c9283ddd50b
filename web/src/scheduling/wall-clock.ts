// A local time is text, `2027-01-31T09:00`, as in the API. The server decides its instant; these only show it.

export const MINUTE = 60_000;
export const DAY = 86_400_000;

function offsetAt(timeZone: string, at: number): number {
  const named = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(at);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(named) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

export const localTimeAt = (timeZone: string, at: number) =>
  new Date(at + offsetAt(timeZone, at)).toISOString().slice(0, 16);

export const dateOf = (localTime: string) => localTime.slice(0, 10);
export const timeOfDay = (localTime: string) => localTime.slice(11);

export const addDays = (date: string, days: number) => dateOf(new Date(Date.parse(date) + days * DAY).toISOString());

/** A time that the clocks repeat is the first, and one that they skip moves on by the gap. */
export function instantOf(timeZone: string, localTime: string): number {
  const shown = Date.parse(`${localTime}Z`);
  const [earlier, later] = [shown - offsetAt(timeZone, shown - DAY), shown - offsetAt(timeZone, shown + DAY)];
  const shows = (at: number) => at + offsetAt(timeZone, at) === shown;
  return shows(earlier) || !shows(later) ? earlier : later;
}

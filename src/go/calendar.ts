export const SECONDS_PER_DAY = 86400;

// biome-ignore format: a list
export const MONTH_NAMES = ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October', 'November', 'December'];
export const WEEKDAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
/** From 1 January of year 1 to 1 January 1970. */
export const DAYS_BEFORE_1970 = 719162;

interface CalendarDate {
  year: number;
  /** From 1. */
  month: number;
  day: number;
  yearDay: number;
  /** Sunday is 0. */
  weekday: number;
}

/** Days from the start of the year to the start of a month, 1 to 13. */
export function daysBeforeMonth(year: number, month: number): number {
  const afterLeapDay = month > 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return (DAYS_BEFORE_MONTH[month - 1] as number) + (afterLeapDay ? 1 : 0);
}

/** The day on which a year starts, counted from 1 January 1970. `Date` stops at the year 275760, and Go does not. */
export function yearStart(year: number): number {
  const past = year - 1;
  return past * 365 + Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400) - DAYS_BEFORE_1970;
}

let lastDay = Number.NaN;
let lastDate: CalendarDate;

/** The date of a day counted from 1 January 1970. Messages in a row mostly share one. */
export function calendarDate(days: number): CalendarDate {
  if (days === lastDay) return lastDate;
  let year = Math.floor(days / 365.2425) + 1970;
  let start = yearStart(year);
  if (days < start) start = yearStart(--year);
  else if (days - start >= 365 && days >= yearStart(year + 1)) start = yearStart(++year);
  const yearDay = days - start + 1;
  let month = ((yearDay - 1) >> 5) + 1;
  if (yearDay > daysBeforeMonth(year, month + 1)) month++;
  lastDay = days;
  lastDate = { year, month, day: yearDay - daysBeforeMonth(year, month), yearDay, weekday: ((days % 7) + 11) % 7 };
  return lastDate;
}

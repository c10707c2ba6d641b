// Spans of whole days in the reader's time zone. A day may have 23 or 25 hours, so no hours are added.

/** @typedef {{first: string, last: string}} Days As a date field has them. Empty for no limit. */

/** @param {Date} date */
function dayOf(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** From Monday. @returns {Days} */
export function thisWeek() {
  const now = new Date();
  const monday = now.getDate() - ((now.getDay() + 6) % 7);
  const day = (/** @type {number} */ n) => dayOf(new Date(now.getFullYear(), now.getMonth(), n));
  return { first: day(monday), last: day(monday + 6) };
}

/** @returns {Days} */
export function thisMonth() {
  const [year, month] = [new Date().getFullYear(), new Date().getMonth()];
  return { first: dayOf(new Date(year, month, 1)), last: dayOf(new Date(year, month + 1, 0)) };
}

/** As the API takes them, with the whole of the last day. @param {Days} days */
export function boundsOf({ first, last }) {
  return { since: first && midnight(first, 0), until: last && midnight(last, 1) };
}

/** @param {string} day @param {number} daysLater */
function midnight(day, daysLater) {
  const [year, month, date] = day.split("-").map(Number);
  return new Date(year, month - 1, date + daysLater).toISOString();
}

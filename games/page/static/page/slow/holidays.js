// Going away and coming back, and seeing who else is away.

/** @import { Game, Holiday, Me, Seat, SeatHoliday, Tournament } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { get, send } from "../base/api.js";
import { fill, h, unseen } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { duration, language, moment, plural, t } from "../base/language.js";
import { toast, toastError } from "../base/messages.js";
import { redraw } from "../base/router.js";
import { me, refreshMe } from "../base/session.js";
import { button, openDialog, panel } from "../base/widgets.js";
import { opponents } from "../lobby/opponents.js";
import { myTournaments, timedGames, watchUnfinished } from "../lobby/unfinished.js";
import { seatName, termsOf } from "../table/naming.js";

const DAY_MS = 86_400_000;
const USUAL_DAYS = 3;

/** For the account's settings. @param {Me} account @param {AbortSignal} signal */
export function holidayPanel({ holiday }, signal) {
  return panel(t("Holiday"), h("p", {}, allowance(holiday)), ...planning(holiday, signal));
}

/** For the lobby, so that nobody's days run on forgotten. */
export function awayNotice() {
  const until = me?.holiday.until;
  return (
    until &&
    h("div", "notice row away", h("p", {}, awayText(until)), button(t("I am back"), comeBack))
  );
}

/** Everyone's at this table, and the form for mine. @param {LiveGame} live */
export async function showHolidays(live) {
  /** @type {[{results: SeatHoliday[]}, void]} */
  const [{ results }] = await Promise.all([get(`${live.path}/holidays`), refreshMe()]);
  const lines = results.map(({ seat, holiday }) =>
    h(
      "li",
      {},
      h("div", {}, h("b", {}, seatName(live.game, seat)), h("p", {}, allowance(holiday))),
    ),
  );
  openDialog(
    t("Holidays"),
    h("ul", "lines", ...lines),
    ...(me ? planning(me.holiday, live.signal) : []),
  );
}

/** In place of the seat's clock. @param {Game} game @param {Seat} seat */
export function awayBadge({ now }, { away_until, state }) {
  if (!away_until || state !== "playing") return false;
  const soon = Date.parse(away_until) - Date.parse(now) < DAY_MS;
  const when = new Date(away_until).toLocaleString(
    language(),
    soon ? { timeStyle: "short", hourCycle: "h23" } : { day: "numeric", month: "short" },
  );
  return h(
    "span",
    { class: "badge away", title: awayText(away_until) },
    h("span", { "aria-hidden": "true" }, t("Back {when}", { when })),
    unseen(awayText(away_until)),
  );
}

/** For a game in a list: the other players who are away. @param {Game} game */
export function awayNotes(game) {
  return game.seats.map(
    ({ seat, away_until }) =>
      away_until &&
      seat !== game.you?.seat &&
      h("small", {}, `${seatName(game, seat)}: ${awayText(away_until)}`),
  );
}

/** @param {string} until */
export function awayText(until) {
  return t("On holiday until {at}.", { at: moment(until) });
}

/** @param {Holiday} holiday */
function allowance({ until, days_left }) {
  const hours = Math.floor(days_left * 24);
  const left = hours
    ? t("Holiday left: {time}.", { time: duration(hours * 3600) })
    : t("No holiday left.");
  return until ? `${awayText(until)} ${left}` : left;
}

/** Those that a holiday does not stop. */
function runningGames() {
  return timedGames().filter(({ holidays }) => !holidays);
}

/** @param {AbortSignal} signal */
function runningClocks(signal) {
  const list = h("ul");
  const element = h("div", "notice running", t("Your clock runs on in these games:"), list);
  /** Their next rounds are dealt whoever is away. @type {Tournament[]} */
  let tournaments = [];
  function draw() {
    const lines = tournaments.map(({ id, name }) =>
      h("li", {}, h("a", { href: `/tournaments/${id}` }, name)),
    );
    fill(list, ...runningGames().map(runningLine), ...lines);
    element.hidden = !list.childElementCount;
  }
  watchUnfinished(draw, signal);
  myTournaments().then((mine) => {
    tournaments = mine.filter(
      ({ terms, you }) => !terms.holidays && you && you.state !== "withdrawn",
    );
    draw();
  }, toastError);
  return element;
}

/** @param {Game} game */
function runningLine(game) {
  const names = opponents(game) || t("Waiting for players");
  return h("li", {}, h("a", { href: `/play/${game.id}` }, names), h("small", {}, termsOf(game)));
}

/** @param {Holiday} holiday @param {AbortSignal} signal */
function planning({ until, days_left }, signal) {
  const usual = Date.now() + Math.min(USUAL_DAYS, days_left) * DAY_MS;
  const back = field(t("Back on"), "until", {
    type: "datetime-local",
    value: asTyped(new Date(until ?? usual)),
    // Without this, a browser takes a year of six digits.
    max: "9999-12-31T23:59",
  });
  return [
    h(
      "p",
      "muted",
      t(
        "While you are away, your clock stands still in every slow game that allows holidays. You may still move. You have 30 days in any 365, and get back those that you do not use.",
      ),
      " ",
      t(
        "A tournament’s round waits at most 7 days for holidays. Then your clock there runs again.",
      ),
    ),
    runningClocks(signal),
    form([back], until ? t("Change my return") : t("Start my holiday"), goAway),
    until && h("div", "row", button(t("I am back"), comeBack)),
  ];
}

/** In this device's time zone. @param {Date} date */
function asTyped(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {Record<string, string>} values */
async function goAway(values) {
  const until = new Date(values.until).toISOString();
  await send("PUT", "/me/holiday", { until });
  await redraw();
  const running = runningGames();
  const warning = plural("Your clock runs on in {n} game.", "Your clock runs on in {n} games.", {
    n: running.length,
  });
  toast(running.length ? `${awayText(until)} ${warning}` : awayText(until));
}

async function comeBack() {
  await send("DELETE", "/me/holiday");
  await redraw();
  toast(t("Welcome back. Your clocks run again."));
}

// The seats round the felt, and the clock of the one on turn.

/** @import { Game, Seat } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { fill, h, icon, unseen } from "../base/dom.js";
import { duration, plural, signed, t, term } from "../base/language.js";
import { announce } from "../base/messages.js";
import { preferences } from "../base/storage.js";
import { LEVELS, PLACES } from "../cards/terms.js";
import { playerMenu } from "../moderation/menu.js";
import { awayBadge } from "../slow/holidays.js";
import { cue } from "./cues.js";
import { distinctName } from "./nameplate.js";
import { avatar, isMyTurn, mishapBadge, seatName, waitsForMe } from "./naming.js";

const URGENT_SECONDS = 10;
/** Clockwise from the reader's own, by the number of seats. */
const SIDES = [[], [], ["top"], ["left", "right"], ["left", "top", "right"]];

export function isClockwise() {
  return preferences.get("direction") !== "anticlockwise";
}

/** Where a seat is drawn. A spectator looks over the first seat's shoulder. @param {Game} game @param {number} seat */
export function sideOf(game, seat) {
  const count = game.seats.length;
  const ahead = (seat - (game.you?.seat ?? 0) + count) % count;
  return ahead ? SIDES[count][(isClockwise() ? ahead : count - ahead) - 1] : "bottom";
}

/** @param {LiveGame} live */
export function seatsView(live) {
  const element = h("ul", { class: "seats", "aria-label": t("Seats") });
  const clock = h("span", { class: "clock", role: "timer" });
  let warnedOf = "";

  function tick() {
    const { game } = live;
    const left = waitsForMe(game) ? null : live.secondsLeft();
    const urgent = left !== null && left <= URGENT_SECONDS;
    const whole = game.clock.turn_seconds + game.seats[game.turn ?? 0].reserve_seconds;
    clock.textContent = left === null ? "" : clockText(Math.ceil(left));
    element.style.setProperty("--time-left", String(left === null ? 1 : left / whole));
    element.classList.toggle("urgent", urgent);
    if (urgent && isMyTurn(game) && game.deadline && warnedOf !== game.deadline) {
      warnedOf = game.deadline;
      announce(t("{time} left", { time: duration(Math.ceil(left)) }));
      cue("lowTime");
    }
  }

  const ticking = setInterval(tick, 250);
  live.signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    update() {
      const { game } = live;
      const focused = [...element.children].findIndex((seat) => seat.matches(":focus-within"));
      fill(element, ...game.seats.map((seat) => seatView(game, seat, clock)));
      element.children[focused]?.querySelector("button")?.focus();
      tick();
    },
  };
}

/** @param {number} seconds */
function clockText(seconds) {
  if (seconds >= 7200) return duration(seconds, "short");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Game} game @param {Seat} seat @param {HTMLElement} clock */
function seatView(game, seat, clock) {
  const onTurn = game.turn === seat.seat;
  const passed = seat.state === "playing" && (seat.declined || seat.locked_out);
  const backs = Array.from({ length: seat.cards_left }, (_, index) => h("i", { "--index": index }));
  return h(
    "li",
    {
      class: `seat ${sideOf(game, seat.seat)}`,
      "aria-current": onTurn && "true",
      "data-idle": passed || seat.state !== "playing",
    },
    h("span", "portrait", avatar(game, seat.seat)),
    h("b", "nameplate", nameOf(game, seat)),
    !!game.previous && seriesScore(seat),
    seat.cards_left > 0 &&
      h(
        "span",
        { class: seat.cards_left <= 2 ? "backs few" : "backs", "--count": seat.cards_left },
        ...backs,
        h("b", { "aria-hidden": "true" }, String(seat.cards_left)),
        unseen(plural("{n} card", "{n} cards", { n: seat.cards_left })),
      ),
    h(
      "span",
      "marks",
      onTurn && unseen(t("On turn")),
      awayBadge(game, seat) || (onTurn && clock),
      passed && !onTurn && h("span", "badge", t("Passed")),
      seat.state === "out" && !!seat.place && h("span", "badge out", term(PLACES, seat.place)),
      mishapBadge(seat),
      seat.bot && h("small", {}, term(LEVELS, seat.bot)),
      // The name says so too, but a narrow seat cuts off its end.
      !!seat.player?.program && !onTurn && h("small", { "aria-hidden": "true" }, t("Program")),
    ),
    winnings(game, seat),
  );
}

/** @param {Game} game @param {Seat} seat */
function nameOf(game, seat) {
  const [menu, name] = [playerMenu(seat.player, game), distinctName(game, seat.seat)];
  if (!(menu instanceof HTMLElement)) return name;
  menu.ariaLabel = seatName(game, seat.seat);
  fill(menu, name);
  return menu;
}

/** @param {Seat} seat */
function seriesScore({ series_stakes }) {
  const score = [icon("trophy"), unseen(t("Series")), signed(series_stakes)];
  return h("span", { class: "series", title: t("Series") }, ...score);
}

/** In chips, or in stakes where there are none. The result then says it in words. @param {Game} game @param {Seat} seat */
function winnings({ result, stake }, { seat }) {
  const net = (result?.payments ?? []).reduce(
    (sum, { from, to, stakes }) => sum + stakes * (Number(to === seat) - Number(from === seat)),
    0,
  );
  const look = `winnings ${net > 0 ? "gain" : "loss"}`;
  return !!net && h("b", { class: look, "aria-hidden": "true" }, signed(net * (stake || 1)));
}

// What seats, moves and a table's terms are called.

/** @import { Game, Move, Player, Seat } from "api" */
import { h, icon } from "../base/dom.js";
import { duration, listed, t, term } from "../base/language.js";
import { me } from "../base/session.js";
import { cardNames, shapeName } from "../cards/cards.js";
import { houseRules, mostLost } from "../cards/options.js";
import { PLACES, RULE_SETS, STATES } from "../cards/terms.js";

/** The longest turn there is, so that the game waits. If it is abandoned, one timeout ends it. */
export const PRACTICE_CLOCK = { turn_seconds: 14 * 86_400, missed_turns: 1 };

/** By seat, after the first four animals of the zodiac. accounts/reserved.py keeps the names. */
const BOTS = () => [t("Mouse bot"), t("Ox bot"), t("Tiger bot"), t("Cat bot")];

/** To show, as it labels a program. @param {Player} player */
export function playerName({ username, program }) {
  const name = username ?? t("Former player");
  return program ? t("{name} (program)", { name }) : name;
}

/** Whether the reader sits there, or is invited to. @param {Game} game @param {number} number */
export function isMine(game, number) {
  return game.you?.seat === number || (!!me && game.seats[number].invited?.id === me.id);
}

/** "You" for the reader, so a sentence about a seat needs a form for `isMine`. @param {Game} game @param {number} number */
export function seatName(game, number) {
  const { player, invited, bot } = game.seats[number];
  if (isMine(game, number)) return t("You");
  if (bot) return BOTS()[number];
  const person = player ?? invited;
  return person ? playerName(person) : t("Free seat");
}

/** @param {Game} game @param {number} number */
export function avatar(game, number) {
  const { player, bot } = game.seats[number];
  const name = me?.guest && isMine(game, number) ? t("You") : player?.username;
  const look = bot ? `seat-${number} bot` : player ? `seat-${number}` : "vacant";
  return h(
    "span",
    { class: `avatar ${look}`, "aria-hidden": "true" },
    player?.program ? icon("bot") : !bot && [...(name ?? "?")][0].toUpperCase(),
  );
}

/** For a seat that left the play other than by going out. @param {Seat} seat */
export function mishapBadge({ state, timed_out }) {
  return (
    (state === "resigned" || state === "frozen") &&
    h("span", `badge ${state}`, timed_out ? t("Out of time") : term(STATES, state))
  );
}

/** @param {Game} game */
export function termsOf(game) {
  const name = term(RULE_SETS, game.ruleset);
  return [
    houseRules(game).length ? t("{name} with house rules", { name }) : name,
    game.tournament
      ? t("Tournament round {round}, table {table}", {
          round: Number(game.tournament.round),
          table: Number(game.tournament.table),
        })
      : game.stake
        ? t("Stake {n}", { n: game.stake })
        : t("No stake"),
    waitsForMe(game)
      ? t("Practice: take your time")
      : t("{time} a turn", { time: duration(game.clock.turn_seconds, "short") }),
    ...(isSlow(game) && !game.holidays ? [t("No holidays")] : []),
  ].join(" · ");
}

/** Until the end, a guest or an early resignation can still keep it from counting. @param {Game} game */
function ratingOf(game) {
  if (game.status !== "finished") return game.rated && t("Can be rated");
  if (!game.rated) return t("Unrated");
  const people = game.seats.filter((seat) => seat.player);
  const rated = people.filter((seat) => typeof seat.rating_change === "number");
  if (rated.length === people.length) return t("Rated");
  // Older games do not say whose ratings they moved.
  if (!rated.length) return t("Rated for one or more players");
  return rated.some(({ seat }) => isMine(game, seat))
    ? t("Rated for you")
    : t("Rated only for {names}", { names: listed(rated.map(({ seat }) => seatName(game, seat))) });
}

/** With what differs from the rule set, and the most that it can cost. @param {Game} game */
export function termsView(game) {
  return h(
    "div",
    "terms",
    h("p", {}, [termsOf(game), ratingOf(game)].filter(Boolean).join(" · ")),
    game.stake > 0 && h("p", "risk", mostLost(game)),
    h("ul", "house-rules", ...houseRules(game).map((line) => h("li", {}, line))),
  );
}

/** @param {Game} game @param {Move} move */
export function describe(game, move) {
  // In older records, a suspension is also written as a timeout.
  const late =
    move.by === "timeout" && (move.action !== "resign" || game.seats[move.seat].timed_out);
  const target = move.target ?? move.seat;
  const words = {
    name: seatName(game, move.seat),
    target: seatName(game, target),
    shape: shapeName(move.shape),
    cards: cardNames(move.cards),
  };
  const sentences = isMine(game, move.seat)
    ? {
        play: t("You play {shape}: {cards}.", words),
        pass: t("You pass."),
        resign: late ? t("You lose on time.") : t("You resign."),
        peek: t("You peek at {target}’s hand.", words),
      }
    : {
        play: t("{name} plays {shape}: {cards}.", words),
        pass: t("{name} passes.", words),
        resign: late ? t("{name} loses on time.", words) : t("{name} resigns.", words),
        peek: isMine(game, target)
          ? t("{name} peeks at your hand.", words)
          : t("{name} peeks at {target}’s hand.", words),
      };
  return [
    sentences[move.action],
    late && move.action !== "resign" && t("(Out of time.)"),
    move.by === "operator" && t("(By the operator.)"),
    move.by === "withdrawal" && t("(Withdrawn from the tournament.)"),
    move.by === "order" && t("(Standing order.)"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Game} game */
export function isMyTurn(game) {
  return game.status === "active" && game.turn === game.you?.seat;
}

/** Played by correspondence. @param {Game} game */
export function isSlow(game) {
  return game.clock.turn_seconds >= 3600 && !waitsForMe(game);
}

/** A practice game with no clock to mind. @param {Game} game */
export function waitsForMe(game) {
  return isPractice(game) && game.clock.turn_seconds >= PRACTICE_CLOCK.turn_seconds;
}

/** Against bots alone, for no stake. @param {Game} game */
export function isPractice({ stake, seats, tournament }) {
  return stake === 0 && !tournament && seats.filter((seat) => !seat.bot).length === 1;
}

/** A seat that anyone may take. @param {Seat} seat */
export function isFree(seat) {
  return seat.state === "free" && !seat.invited;
}

/** @param {Game} game */
export function isInvitation(game) {
  return game.status === "open" && game.seats.some((seat) => me && seat.invited?.id === me.id);
}

/** The reader is here, whatever the server last heard. @param {Game} game @param {Seat} seat */
export function isAbsent(game, seat) {
  return (seat.present === false || !!seat.return_by) && !isMine(game, seat.seat);
}

/** Empty if everyone who sits at an open table is there. @param {Game} game */
export function absenceNote(game) {
  const absent = game.status === "open" ? game.seats.filter((seat) => isAbsent(game, seat)) : [];
  const names = listed(absent.map(({ seat }) => seatName(game, seat)));
  if (!names) return "";
  return absent.some((seat) => seat.return_by)
    ? t("The table is full. The deal waits for {names} to come back.", { names })
    : t("Not here just now, and may not play: {names}", { names });
}

/** @param {number} place */
export function youPlaced(place) {
  return t("You came {place}.", { place: term(PLACES, place).toLowerCase() });
}

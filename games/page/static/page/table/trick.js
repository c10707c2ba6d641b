// The middle of the felt: the play to beat, those before it, and a bomb's moment.

/** @import { Game, Move } from "api" */
import { fill, h, unseen } from "../base/dom.js";
import { capitalised, t } from "../base/language.js";
import { fan, shapeName } from "../cards/cards.js";
import { distinctName } from "./nameplate.js";
import { isMine, seatName } from "./naming.js";
import { sideOf } from "./seats.js";

/** @typedef {Pick<Move, "seat" | "cards" | "shape">} Play */

const BOMB_MS = 1800;

/** The plays of the latest trick that has any. @param {Move[]} moves */
export function latestPlays(moves) {
  const plays = moves.filter((move) => move.action === "play");
  return plays.filter((play) => play.trick === plays.at(-1)?.trick);
}

/** Whether a move is a bomb dropped on another play. @param {Game} game @param {Move[]} moves @param {Move} move */
export function isChop(game, moves, move) {
  return (
    (move.shape ?? "") in game.rules.bombs && latestPlays(moves.slice(0, move.number)).length > 1
  );
}

export function trickView() {
  const earlier = h("div", "earlier");
  const top = h("div", "top-play");
  const caption = h("p", "caption");
  const element = h(
    "section",
    { class: "trick", "aria-label": t("The trick so far") },
    earlier,
    top,
    caption,
  );
  let shown = "";
  /** The latest play that the server has confirmed. */
  let confirmed = "";
  let sweep = "";

  /** @param {string} cry @param {string} what */
  function blast(cry, what) {
    const words = [h("b", {}, cry), h("span", {}, capitalised(what))];
    const burst = h("div", { class: "blast", "aria-hidden": "true" }, ...words);
    element.append(burst);
    setTimeout(() => burst.remove(), BOMB_MS);
  }

  return {
    element,
    blast,

    /** @param {Game} game @param {Play[]} plays @param {boolean} over Whether the trick has ended. */
    show(game, plays, over) {
      const last = plays.at(-1);
      element.classList.toggle("over", over);
      // The trick is swept to its taker, a little later if its last play has only now been seen.
      if (!over) sweep = "";
      else if (last && (!sweep || shown !== String(last.cards)))
        sweep = `from-${sideOf(game, last.seat)} ${shown === String(last.cards) ? "" : "late"}`;
      top.className = `top-play ${sweep}`;
      top.style.setProperty("--count", String(last?.cards.length ?? 1));
      fill(
        earlier,
        ...plays
          .slice(0, -1)
          .map((play) => h("div", {}, unseen(seatName(game, play.seat)), fan(play.cards, "small"))),
      );
      // Drawn only when it changes, or it would fly in again with every pass.
      if (shown !== String(last?.cards)) {
        shown = String(last?.cards);
        // Nor does it fly in when a refused play is taken back from on top of it.
        const uncovered = shown === confirmed;
        fill(
          top,
          last && fan(last.cards, uncovered ? "" : `thrown from-${sideOf(game, last.seat)}`),
        );
      }
      if (last?.shape) confirmed = shown;
      fill(caption, ...(last ? captionOf(game, last, over) : []));
    },

    /** @param {Move} move */
    explode: (move) => blast(t("Chop!"), shapeName(move.shape)),
  };
}

/** A long name gives way, not what is said of it. @param {Game} game @param {Play} play @param {boolean} over */
function captionOf(game, { seat, shape }, over) {
  if (over && isMine(game, seat)) return [t("You took the trick")];
  const said = shape ? ` · ${capitalised(shapeName(shape))}` : "";
  const [before, after] = over
    ? t("{name} took the trick", { name: "\n" }).split("\n")
    : ["", said];
  return [before, distinctName(game, seat), after];
}

/** @import { Game } from "api" */
import { seatName } from "../table/naming.js";

/** @param {Game} game */
export function opponents(game) {
  return opponentNames(game).join(", ");
}

/** @param {Game} game */
export function opponentNames(game) {
  const others = game.seats.filter(
    ({ seat, state }) => state !== "free" && seat !== game.you?.seat,
  );
  return others.map(({ seat }) => seatName(game, seat));
}

/** @import { You } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { checkbox, form } from "../base/forms.js";
import { plural, t } from "../base/language.js";
import { button, openDialog } from "../base/widgets.js";
import { cardNames, fan } from "../cards/cards.js";
import { describe, seatName } from "./naming.js";

/** @param {LiveGame} live @param {string[]} selection */
export function showOrders(live, selection) {
  const { orders } = /** @type {You} */ (live.game.you);
  const cards = selection.length ? selection : orders.play;
  // The trick that the reader had in mind. If it ends meanwhile, the API says so.
  let { trick } = live.game;
  const choices = [
    checkbox(t("Pass whenever I cannot play"), "auto_pass", orders.auto_pass),
    checkbox(t("Pass until this trick ends"), "pass_trick", orders.pass_trick),
    checkbox(
      cards
        ? t("At my next turn in this trick, play if legal: {cards}", { cards: cardNames(cards) })
        : t("Play cards at my next turn (select them first)"),
      "play",
      String(cards) === String(orders.play ?? ""),
      !cards,
    ),
  ];
  const dialog = openDialog(
    t("Standing orders"),
    h(
      "p",
      "muted",
      t(
        "These are carried out the moment it is your turn. An instant pass may tell the others something about your hand.",
      ),
    ),
    !!live.game.you?.would_cover &&
      h("p", "notice", t("An order does not warn you before a move that would make you cover.")),
    form(choices, t("Save"), async (ticked) => {
      const wanted = {
        auto_pass: "auto_pass" in ticked,
        pass_trick: "pass_trick" in ticked,
        play: "play" in ticked ? cards : null,
        trick: "pass_trick" in ticked || "play" in ticked ? trick : null,
      };
      trick = live.game.trick;
      live.accept(await send("PUT", `${live.path}/orders`, wanted));
      dialog.close();
    }),
  );
}

/** @param {LiveGame} live @param {import("./mover.js").Mover} mover */
export function showPeek(live, mover) {
  const { game } = live;
  const { seat: mine, peeks_left, peeked } = /** @type {You} */ (game.you);
  const targets = game.seats.filter(({ seat, state }) => seat !== mine && state === "playing");
  /** @param {number} target */
  const peekAt = async (target) => {
    dialog.close();
    if ((await mover.make({ action: "peek", target })) && !live.signal.aborted)
      showPeek(live, mover);
  };
  const dialog = openDialog(
    t("Peek"),
    ...peeked.flatMap(({ seat, cards, move }) => [
      h("h3", {}, t("{name}’s hand at move {n}", { name: seatName(game, seat), n: move })),
      fan(cards, "open-hand"),
    ]),
    h(
      "p",
      "muted",
      peeks_left
        ? plural(
            "You have {n} peek left. Everyone will see that you used it. Whose hand?",
            "You have {n} peeks left. Everyone will see that you used one. Whose hand?",
            { n: peeks_left },
          )
        : t("You have no peeks left."),
    ),
    peeks_left > 0 &&
      h(
        "div",
        "row",
        ...targets.map(({ seat }) => button(seatName(game, seat), () => peekAt(seat))),
      ),
  );
}

/** The history, newest first. @param {LiveGame} live */
export function showMoves(live) {
  const list = h("ol", { class: "history", reversed: true });
  const draw = () =>
    fill(list, ...live.moves.toReversed().map((move) => h("li", {}, describe(live.game, move))));
  draw();
  live.addEventListener("change", draw);
  openDialog(t("Moves"), list).addEventListener("close", () =>
    live.removeEventListener("change", draw),
  );
}

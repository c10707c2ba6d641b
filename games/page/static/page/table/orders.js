// Standing orders: the dialog, and passing by itself whenever nothing can be played.

/** @import { Orders, You } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { send } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { toast, toastError } from "../base/messages.js";
import { preferences } from "../base/storage.js";
import { openDialog } from "../base/widgets.js";
import { cardNames } from "../cards/cards.js";
import { isPractice } from "./naming.js";

/** @param {LiveGame} live */
function ordersAt(live) {
  return /** @type {You} */ (live.game.you).orders;
}

/** @param {LiveGame} live @param {Partial<Orders>} changes */
async function give(live, changes) {
  const orders = { ...ordersAt(live), ...changes };
  live.accept(await send("PUT", `${live.path}/orders`, orders));
  if (isPractice(live.game)) preferences.set("auto-pass", orders.auto_pass ? "on" : null);
}

/** @param {LiveGame} live */
export async function startAutoPass(live) {
  await give(live, { auto_pass: true });
  toast(t("You now pass whenever you cannot play. Turn this off in Orders."));
}

/** Only bots: people could read something into an instant pass. @param {LiveGame} live */
export function resumeAutoPass(live) {
  const { game } = live;
  if (!isPractice(game) || !preferences.get("auto-pass") || ordersAt(live).auto_pass) return;
  if (game.turn !== null && game.you && game.seats[game.you.seat].state === "playing")
    give(live, { auto_pass: true }).catch(toastError);
}

/** @param {LiveGame} live @param {string[]} selection */
export function showOrders(live, selection) {
  const { auto_pass, pass_trick, play: saved } = ordersAt(live);
  const fresh = selection.length && String(selection) !== String(saved) ? selection : null;
  // The trick that the reader had in mind. If it ends meanwhile, the API says so.
  let { trick } = live.game;
  /** @param {string[]} cards */
  const label = (cards) =>
    t("At my next turn in this trick, play if legal: {cards}", { cards: cardNames(cards) });
  const choices = [
    checkbox(t("Pass whenever I cannot play"), "auto_pass", auto_pass),
    checkbox(t("Pass until this trick ends"), "pass_trick", pass_trick),
    saved && checkbox(label(saved), "saved", true),
    fresh &&
      checkbox(
        saved ? t("Play these instead: {cards}", { cards: cardNames(fresh) }) : label(fresh),
        "fresh",
        false,
      ),
    !saved &&
      !fresh &&
      checkbox(t("Play cards at my next turn (select them first)"), "fresh", false, true),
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
      // As it stands now, since it may have been carried out while the dialog was open.
      const kept = "saved" in ticked ? ordersAt(live).play : null;
      const play = "fresh" in ticked ? fresh : kept;
      const wanted = {
        auto_pass: "auto_pass" in ticked,
        pass_trick: "pass_trick" in ticked,
        play,
        trick: "pass_trick" in ticked || play ? trick : null,
      };
      trick = live.game.trick;
      await give(live, wanted);
      dialog.close();
    }),
  );
}

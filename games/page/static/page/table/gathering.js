// The seats of a table before the deal, and how its creator arranges them.

/** @import { Game, Seat } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { post, send } from "../base/api.js";
import { fill, h, unseen } from "../base/dom.js";
import { field, form, labelled, select } from "../base/forms.js";
import { t, term, tIn } from "../base/language.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { button } from "../base/widgets.js";
import { LEVELS } from "../cards/terms.js";
import { levelChoices, MOST_HOLD_WITH_BOTS, MOST_STAKE_WITH_BOTS } from "../lobby/choices.js";
import { blockedIds, blocking } from "../moderation/dialogs.js";
import { playerMenu } from "../moderation/menu.js";
import { awayText } from "../slow/holidays.js";
import { avatar, isAbsent, isFree, isSlow, seatName } from "./naming.js";
import { sayWhenGone } from "./presence.js";

/** Presence changes no version, so the stream does not tell of it. */
const LOOK_EVERY_MS = 10_000;

/** @param {LiveGame} live */
export function gatheringView(live) {
  const element = h("ul", { class: "gathering", "aria-label": t("Seats"), "aria-live": "polite" });
  let drawn = "";
  /** A host may remove those whom they have blocked. @type {string[] | null} */
  let blocked = null;

  async function readBlocks() {
    blocked ??= [];
    blocked = await blockedIds().catch(() => blocked);
    update();
  }
  blocking.addEventListener("change", readBlocks, { signal: live.signal });

  function look() {
    if (live.game.status !== "open" || isSlow(live.game)) clearInterval(looking);
    else if (!document.hidden) live.refresh().catch(() => {});
  }
  const looking = setInterval(look, LOOK_EVERY_MS);
  live.signal.addEventListener("abort", () => clearInterval(looking));

  function update() {
    const { seats, you, creator } = live.game;
    if (you && !isSlow(live.game)) sayWhenGone();
    const hasCompany = seats.some(({ player }) => player && player.id !== me?.id);
    if (!blocked && hasCompany && creator === me?.id) readBlocks();
    if (drawn === JSON.stringify([seats, blocked])) return;
    drawn = JSON.stringify([seats, blocked]);
    fill(element, ...seats.map((seat) => seatView(live, seat, blocked ?? [])));
  }
  return { element, update };
}

/** @param {LiveGame} live @param {Seat} seat @param {string[]} blocked */
function seatView(live, seat, blocked) {
  const { game } = live;
  const name = seatName(game, seat.seat);
  const clear = button([tIn("seat", "Remove"), unseen(` ${name}`)], async () =>
    live.accept(await send("DELETE", `${live.path}/seats/${seat.seat}`)),
  );
  const isRemovable = seat.bot || seat.invited || blocked.includes(seat.player?.id ?? "");
  return h(
    "li",
    { "data-absent": isAbsent(game, seat) },
    avatar(game, seat.seat),
    h("b", {}, playerMenu(seat.player, game) || nameView(name)),
    h("small", {}, standing(game, seat)),
    game.creator === me?.id && isRemovable && clear,
  );
}

/** @param {Game} game @param {Seat} seat */
function standing(game, seat) {
  if (seat.bot) return term(LEVELS, seat.bot);
  if (seat.invited) return t("Invited");
  if (seat.invitation_declined) return t("Invitation declined");
  if (isAbsent(game, seat)) return t("Not here just now");
  if (seat.away_until) return awayText(seat.away_until);
  // Nobody knows whether the players at a slow table are there.
  return seat.player && (isSlow(game) ? t("Seated") : t("Ready"));
}

/** For the creator, while a seat is free. @param {LiveGame} live */
export function hostView(live) {
  const name = field(t("Invite by name"), "username", {
    autocapitalize: "none",
    autocomplete: "off",
  });
  const inviting = form(
    [name],
    t("Invite"),
    async (values) => {
      live.accept(await post(`${live.path}/invite`, values));
      inviting.reset();
    },
    "",
  );
  inviting.classList.add("one-line");
  const level = select("level", levelChoices(), "medium");
  const addBot = async () => live.accept(await post(`${live.path}/bots`, { level: level.value }));
  const element = h(
    "div",
    "stack",
    inviting,
    live.game.stake <= MOST_STAKE_WITH_BOTS &&
      live.game.hold <= MOST_HOLD_WITH_BOTS &&
      h("div", "copyable", labelled(t("Bots’ level"), level), button(t("Add a bot"), addBot)),
  );
  return {
    element,
    update: () => (element.hidden = live.game.creator !== me?.id || !live.game.seats.some(isFree)),
  };
}

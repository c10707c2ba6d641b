// A table before the deal, and one that was cancelled.

/** @import { Seat } from "../base/shapes.js" */
/** @import { LiveGame } from "./live-game.js" */
import { post, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { moment, t, term } from "../base/language.js";
import { go, redraw } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, copyable, sheet } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { levelChoices } from "../lobby/choices.js";
import { avatar, seatName, termsOf } from "./naming.js";

/** @param {Seat} seat */
const isFree = (seat) => seat.state === "free" && !seat.invited;

/** @param {LiveGame} live */
export function waitingView(live) {
  const { game: terms } = live;
  const seats = h("ul", { class: "gathering", "aria-label": t("seats"), "aria-live": "polite" });
  const level = select("level", levelChoices(), "medium");
  const addBot = async () => live.accept(await post(`${live.path}/bots`, { level: level.value }));
  const bots = h("div", "copyable", labelled(t("botLevel"), level), button(t("addBot"), addBot));
  const join = button(
    t("takeSeat"),
    async () => {
      await ensureAccount();
      await post(`${live.path}/join`, { client_seed: randomText(), invite_code: live.inviteCode });
      // The stream was opened by a visitor, and must be opened again by the player.
      await redraw();
    },
    "primary large",
  );
  const leave = button("", async () => {
    await post(`${live.path}/leave`);
    await go("/");
  });
  const link = terms.invite_url ?? `${location.origin}/play/${terms.id}`;
  const invitation = copyable(t("inviteLink"), link);
  const element = sheet(
    t(terms.previous ? "rematch" : "waitingForPlayers"),
    h("p", "muted", termsOf(terms)),
    seats,
    join,
    invitation,
    bots,
    terms.hold > 0 && h("p", "muted", t("holdNotice", { n: terms.hold })),
    terms.expires_at && h("p", "muted", t("expires", { at: moment(terms.expires_at) })),
    h(
      "div",
      "row",
      button(t("rules"), () => showRules(live.game)),
      leave,
    ),
  );
  let drawn = 0;

  function update() {
    const { game } = live;
    if (drawn === game.version) return;
    drawn = game.version;
    const invited = game.seats.some((seat) => me && seat.invited?.id === me.id);
    const room = game.seats.some(isFree);
    const mine = game.creator === me?.id;
    fill(
      seats,
      ...game.seats.map((seat) =>
        h(
          "li",
          {},
          avatar(game, seat.seat),
          h("b", {}, seatName(game, seat.seat)),
          h(
            "small",
            {},
            seat.bot
              ? term("level", seat.bot)
              : seat.invited
                ? t("invited")
                : seat.player && t("ready"),
          ),
        ),
      ),
    );
    join.hidden = !!game.you || !(invited || room);
    invitation.hidden = !game.you || !!game.previous;
    bots.hidden = !mine || !room;
    leave.hidden = !game.you && !invited;
    leave.textContent = t(mine ? "cancelTable" : invited ? "decline" : "leaveTable");
  }

  return { element, update };
}

/** @param {LiveGame} live */
export function cancelledView({ game }) {
  const element = sheet(
    t("cancelled"),
    h("p", {}, t("cancelledAbout")),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: "/" }, t("toLobby")),
      game.previous &&
        h("a", { class: "button", href: `/play/${game.previous}` }, t("previousGame")),
    ),
  );
  return { element, update() {} };
}

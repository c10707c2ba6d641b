// A table before the deal, and one that was cancelled.

/** @import { LiveGame } from "./live-game.js" */
import { post, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { listed, moment, plural, t, term } from "../base/language.js";
import { go, redraw, signInUrl } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, confirmThen, copyable, sheet } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { LEVELS } from "../cards/terms.js";
import { levelChoices, MOST_STAKE_WITH_BOTS } from "../lobby/choices.js";
import { pushOffer } from "../push/panel.js";
import { talkButton } from "../talk/button.js";
import { avatar, isFree, playerName, seatName, termsView } from "./naming.js";

/** @param {LiveGame} live */
export function waitingView(live) {
  const { game: terms } = live;
  const seats = h("ul", { class: "gathering", "aria-label": t("Seats"), "aria-live": "polite" });
  const level = select("level", levelChoices(), "medium");
  const addBot = async () => live.accept(await post(`${live.path}/bots`, { level: level.value }));
  const bots = h(
    "div",
    "copyable",
    labelled(t("Bots’ level"), level),
    button(t("Add a bot"), addBot),
  );
  const join = button(
    t("Take a seat"),
    async () => {
      await ensureAccount();
      await post(`${live.path}/join`, { client_seed: randomText(), invite_code: live.inviteCode });
      // The stream was opened by a visitor, and must be opened again by the player.
      await redraw();
    },
    "primary large",
  );
  const signIn = h("div", "notice stack");
  const standUp = async () => {
    await post(`${live.path}/leave`);
    await go("/");
  };
  const leave = button("", () => {
    const { creator, you, previous } = live.game;
    const others = live.game.seats.flatMap(({ player }) =>
      player && player.id !== me?.id ? playerName(player) : [],
    );
    if (!you || !others.length || (creator !== me?.id && !previous)) return standUp();
    const warning = t("This also ends the table for {names}. Their chips are returned.", {
      names: listed(others, "conjunction"),
    });
    return confirmThen(t("End the table"), warning, standUp);
  });
  const link = terms.invite_url ?? `${location.origin}/play/${terms.id}`;
  const invitation = copyable(t("Invite link"), link);
  const element = sheet(
    terms.previous ? t("Rematch") : t("Waiting for players"),
    termsView(terms),
    seats,
    signIn,
    join,
    invitation,
    bots,
    pushOffer(terms),
    terms.hold > 0 &&
      h(
        "p",
        "muted",
        plural(
          "Each seat sets {n} chip aside until the game ends.",
          "Each seat sets {n} chips aside until the game ends.",
          { n: terms.hold },
        ),
      ),
    terms.expires_at &&
      h(
        "p",
        "muted",
        t("The cards are dealt when the last seat is taken. The table waits until {at}.", {
          at: moment(terms.expires_at),
        }),
      ),
    h(
      "div",
      "row",
      button(t("Rules"), () => showRules(live.game)),
      talkButton(live),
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
              ? term(LEVELS, seat.bot)
              : seat.invited
                ? t("Invited")
                : seat.player && t("Ready"),
          ),
        ),
      ),
    );
    const kept = game.seats.flatMap((seat) => (seat.invited ? playerName(seat.invited) : []));
    signIn.hidden = !kept.length || !!game.you || invited;
    fill(
      signIn,
      h(
        "p",
        {},
        t("A seat is kept for {names}. If that is you, sign in to take it.", {
          names: listed(kept, "disjunction"),
        }),
      ),
      (!me || me.guest) && h("a", { class: "button primary", href: signInUrl() }, t("Sign in")),
    );
    join.classList.toggle("primary", signIn.hidden);
    join.hidden = !!game.you || !(invited || room);
    invitation.hidden = !game.you || !!game.previous;
    bots.hidden = !mine || !room || game.stake > MOST_STAKE_WITH_BOTS;
    leave.hidden = !game.you && !invited;
    leave.textContent = mine
      ? t("Cancel the table")
      : invited
        ? t("Decline")
        : t("Leave the table");
  }

  return { element, update };
}

/** @param {LiveGame} live */
export function cancelledView({ game }) {
  const element = sheet(
    t("This table was cancelled"),
    h("p", {}, t("Any chips that were set aside have been returned.")),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: "/" }, t("Lobby")),
      game.previous &&
        h("a", { class: "button", href: `/play/${game.previous}` }, t("Previous game")),
    ),
  );
  return { element, update() {} };
}

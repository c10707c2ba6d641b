// A table before the deal, and one that was cancelled.

/** @import { Game } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get, isNotFound, post, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { duration, listed, moment, plural, t } from "../base/language.js";
import { go, redraw, signInUrl } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, confirmThen, copyable, sheet } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { pushOffer } from "../push/panel.js";
import { talkButton } from "../talk/button.js";
import { gatheringView, hostView } from "./gathering.js";
import {
  absenceNote,
  isAbsent,
  isFree,
  isInvitation,
  isSlow,
  playerName,
  termsView,
} from "./naming.js";

/** @param {LiveGame} live */
export function waitingView(live) {
  const { game: first } = live;
  const terms = h("div");
  const seats = gatheringView(live);
  const hosting = hostView(live);
  const absence = h("p", "notice");
  const countdown = h("p", { class: "muted", role: "timer" });
  const notes = h("div", "stack");
  const signIn = h("div", "notice stack");
  const join = button(t("Take a seat"), () => sitDown(live), "primary large");
  const leave = button("", () => askToLeave(live));
  const link = first.invite_url ?? `${location.origin}/play/${first.id}`;
  const invitation = copyable(t("Invite link"), link);
  const element = sheet(
    first.previous ? t("Rematch") : t("Waiting for players"),
    terms,
    seats.element,
    absence,
    countdown,
    signIn,
    join,
    invitation,
    hosting.element,
    pushOffer(first),
    notes,
    h(
      "div",
      "row",
      button(t("Rules"), () => showRules(live.game)),
      talkButton(live),
      leave,
    ),
  );

  function count() {
    countdown.textContent = timeToReturn(live);
    countdown.hidden = !countdown.textContent;
    if (live.game.status !== "open") clearInterval(counting);
  }
  const counting = setInterval(count, 1000);
  live.signal.addEventListener("abort", () => clearInterval(counting));

  function update() {
    const { game } = live;
    const invited = isInvitation(game);
    const room = game.seats.some(isFree);
    seats.update();
    hosting.update();
    fill(terms, termsView(game));
    const wasRemoved = first.you && !game.you;
    absence.textContent = wasRemoved
      ? t("You no longer have a seat at this table.")
      : absenceNote(game);
    absence.hidden = !absence.textContent;
    count();
    fill(notes, ...smallPrint(game).map((text) => text && h("p", "muted", text)));
    notes.hidden = !notes.childElementCount;
    fill(signIn, ...(game.you || invited ? [] : signInOffer(game)));
    signIn.hidden = !signIn.childElementCount;
    join.classList.toggle("primary", signIn.hidden);
    join.hidden = !!game.you || !(invited || room);
    invitation.hidden = !game.you || (!!game.previous && !room) || isFull(game);
    leave.hidden = !game.you && !invited;
    leave.textContent =
      game.creator === me?.id
        ? t("Cancel the table")
        : invited
          ? t("Decline")
          : t("Leave the table");
  }

  return { element, update };
}

/** @param {Game} game */
function isFull({ seats }) {
  return seats.every((seat) => seat.state !== "free");
}

/** What happens if the first player for whom a full table waits stays away. @param {LiveGame} live */
function timeToReturn({ game, clockError }) {
  const [first] = game.seats
    .flatMap((seat) => (seat.return_by && isAbsent(game, seat) ? seat : []))
    .sort((a, b) => Date.parse(a.return_by ?? "") - Date.parse(b.return_by ?? ""));
  if (!first?.return_by) return "";
  const left = (Date.parse(first.return_by) - Date.now() - clockError) / 1000;
  const time = duration(Math.max(1, Math.ceil(left)));
  return first.player?.id === game.creator
    ? t("Otherwise the table is cancelled in {time}.", { time })
    : t("Otherwise the seat is freed in {time}.", { time });
}

/** @param {Game} game */
function smallPrint(game) {
  const { hold, expires_at } = game;
  return [
    hold > 0 &&
      plural(
        "Each seat sets {n} chip aside until the game ends.",
        "Each seat sets {n} chips aside until the game ends.",
        { n: hold },
      ),
    expires_at &&
      !isFull(game) &&
      t("The cards are dealt when the last seat is taken. The table waits until {at}.", {
        at: moment(expires_at),
      }),
    !isSlow(game) &&
      t("Keep this page open. A full table waits two minutes for a player who is away."),
  ];
}

/** @param {Game} game */
function signInOffer({ seats }) {
  const kept = seats.flatMap((seat) => (seat.invited ? playerName(seat.invited) : []));
  if (!kept.length) return [];
  const names = listed(kept, "disjunction");
  return [
    h("p", {}, t("A seat is kept for {names}. If that is you, sign in to take it.", { names })),
    (!me || me.guest) && h("a", { class: "button primary", href: signInUrl() }, t("Sign in")),
  ];
}

/** @param {LiveGame} live */
async function sitDown(live) {
  await ensureAccount();
  await post(`${live.path}/join`, { client_seed: randomText(), invite_code: live.inviteCode });
  // The stream was opened by a visitor, and must be opened again by the player.
  await redraw();
}

/** @param {LiveGame} live */
async function askToLeave({ game, path }) {
  const standUp = async () => {
    await post(`${path}/leave`);
    await go("/");
  };
  const others = game.seats.flatMap(({ player }) =>
    player && player.id !== me?.id ? playerName(player) : [],
  );
  if (!game.you || !others.length || !(await endsWithMe(game))) return standUp();
  const warning = t("This also ends the table for {names}.", { names: listed(others) });
  const chips = game.hold ? t("Their chips are returned.") : "";
  return confirmThen(t("End the table"), `${warning} ${chips}`, standUp);
}

/** A rematch ends with any of the last game's players, but not with a substitute. @param {Game} game */
async function endsWithMe({ creator, previous }) {
  if (creator === me?.id || !previous) return creator === me?.id;
  try {
    return !!(await get(`/games/${previous}`)).you;
  } catch (error) {
    if (isNotFound(error)) return false;
    throw error;
  }
}

/** @param {LiveGame} live */
export function cancelledView({ game }) {
  const element = sheet(
    t("This table was cancelled"),
    game.seats.some((seat) => seat.return_by) &&
      h("p", {}, t("It was full, and the player who opened it did not come back in time.")),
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

/** A private table can no longer be seen by one who has lost a seat or an invitation. */
export function uninvitedView() {
  return sheet(
    t("You no longer have a seat at this table."),
    h("div", "row", h("a", { class: "button primary", href: "/" }, t("Lobby"))),
  );
}

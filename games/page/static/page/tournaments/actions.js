// What an entrant, a substitute or the organiser can do.

/** @import { Standing } from "api" */
/** @import { LiveTournament } from "./live-tournament.js" */
import { post, randomText, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { field, form, labelled, select } from "../base/forms.js";
import { plural, t, term } from "../base/language.js";
import { redraw } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, confirmThen, copyable, openDialog } from "../base/widgets.js";
import { entrantName } from "./naming.js";

const MY_STATES = () => ({
  entered: t("You have entered."),
  leaving: t("You leave when this round ends."),
  withdrawn: t("You have been withdrawn."),
  offered: t("You are offered a place as a substitute."),
  accepted: t("You take over the place when this round ends."),
  waiting: t("You play from the next round."),
});

/** Its buttons are made once, so that news of the tournament never takes the focus. @param {LiveTournament} live */
export function actionsView(live) {
  /** @type {Standing[]} */
  let entrants = [];
  const mine = h("p", { role: "status" });
  const offers = h("ul", "muted");
  const join = button("", () => enter(live), "primary large");
  const stay = button(t("Stay in after all"), () => live.act("/join"), "primary");
  const change = h("a", { class: "button", href: `${live.path}/change` }, t("Change"));
  const leave = button("", () => giveUp(live));
  const start = button(t("Start now"), () => live.act("/start"), "primary");
  const substitute = button(t("Bring in a substitute"), () => offerPlace(live, entrants));
  const remove = button(t("Remove an entrant"), () => removeEntrant(live, entrants));
  const cancel = button(t("Cancel the tournament"), () =>
    confirmThen(t("Cancel the tournament"), cancelWarning(live.tournament), () =>
      live.act("/cancel"),
    ),
  );
  const link = h("div");
  const all = [stay, start, change, substitute, remove, leave, cancel];
  const buttons = h("div", "row", ...all);
  const element = h("div", "stack", mine, offers, join, link, buttons);

  /** @param {Standing[]} standings */
  function update(standings) {
    const { you, status, organiser, round, rounds, entry_fee: n, ...rest } = live.tournament;
    const [isOpen, isOffered] = [status === "open", you?.state === "offered"];
    const organises = organiser.id === me?.id;
    const isFull = rest.entrants >= rest.max_players;
    const takesEntries = isOpen || rest.takes_late_entries;
    entrants = standings;
    const url = location.origin + live.withPass(live.path);
    if (link.querySelector("input")?.value !== url) fill(link, copyable(t("Invite link"), url));
    element.hidden = live.hasEnded;
    const news = you ? stateOf(you) : takesEntries ? welcome(isOpen, isFull) : "";
    if (mine.textContent !== news) mine.textContent = news;
    mine.hidden = !news;
    fill(offers, ...rest.offers.map(offerLine));
    offers.hidden = !rest.offers.length;
    join.hidden = isOffered ? !rest.takes_substitutes : !!you || !takesEntries || isFull;
    join.textContent = joinLabel(n, isOffered);
    leave.hidden =
      !you || ["leaving", "withdrawn"].includes(you.state) || (round === rounds && !isOffered);
    const isSubstitute = isOffered || you?.state === "accepted";
    leave.textContent = isSubstitute ? t("Decline") : t("Leave the tournament");
    stay.hidden = you?.state !== "leaving";
    start.hidden = change.hidden = !organises || !isOpen;
    start.disabled = rest.entrants < 2;
    substitute.hidden = !organises || !rest.takes_substitutes || !standings.some(isWithdrawn);
    remove.hidden = !organises || !isOpen || !standings.some(isAnother);
    cancel.hidden = !organises || (n > 0 && !isOpen);
    buttons.hidden = all.every(({ hidden }) => hidden);
  }

  return { element, update };
}

/** @param {import("api").MyEntry} you */
function stateOf({ state, bye }) {
  if (bye && state === "entered")
    return t("You sit this round out, as it is your turn for the bye.");
  return term(MY_STATES, state);
}

/** For one who has not entered. @param {boolean} isOpen @param {boolean} isFull */
function welcome(isOpen, isFull) {
  if (isFull) return t("This tournament is full.");
  return isOpen
    ? ""
    : t("You can still enter. You play from the next round, and start with the lowest score.");
}

/** @param {import("api").Tournament} tournament */
function cancelWarning({ status, repeat }) {
  const warning = t("Every entry fee is returned, and nobody wins a prize.");
  if (status !== "open" || !repeat?.next_at) return warning;
  const more = t("It stops repeating, too. To skip a week, move its start instead.");
  return `${warning} ${more}`;
}

/** @param {Standing} standing */
function isWithdrawn({ withdrawn }) {
  return withdrawn;
}

/** @param {Standing} standing */
function isAnother({ player }) {
  return player.id !== me?.id;
}

/** @param {number} n The fee. @param {boolean} isOffered */
function joinLabel(n, isOffered) {
  if (!n) return isOffered ? t("Accept the place") : t("Enter the tournament");
  return isOffered
    ? plural("Accept the place for {n} chip", "Accept the place for {n} chips", { n })
    : plural("Enter for {n} chip", "Enter for {n} chips", { n });
}

/** @param {import("api").Offer} offer */
function offerLine({ player, substitute, accepted }) {
  const names = { player: entrantName(player), substitute: entrantName(substitute) };
  return h(
    "li",
    {},
    accepted
      ? t("From the next round: {substitute} in place of {player}.", names)
      : t("Offered: {substitute} in place of {player}.", names),
  );
}

/** @param {LiveTournament} live */
async function enter(live) {
  const { revision } = live.tournament;
  await ensureAccount();
  await post(`${live.path}/join`, {
    revision,
    client_seed: randomText(),
    invite_code: live.inviteCode,
  });
  // A visitor has just become a player, whose tables are now to be followed.
  await redraw();
}

/** @param {LiveTournament} live */
function giveUp(live) {
  const { status, you } = live.tournament;
  if (status === "active" && you?.state === "entered") {
    const warning = t(
      "You still play this round, and no later one. You lose your entry fee, and win no prize.",
    );
    const comfort = t("You can take it back until the round ends.");
    return confirmThen(t("Leave the tournament"), `${warning} ${comfort}`, () =>
      live.act("/leave"),
    );
  }
  return live.act("/leave");
}

/** @param {Standing[]} standings */
function entrantChoice(standings) {
  return select(
    "player",
    standings.map(({ player }) => [player.id, entrantName(player)]),
  );
}

/** @param {LiveTournament} live @param {Standing[]} standings */
function removeEntrant(live, standings) {
  const fields = [labelled(t("Entrant"), entrantChoice(standings.filter(isAnother)))];
  const dialog = openDialog(
    t("Remove an entrant"),
    h("p", "muted", t("They are told, get any fee back, and cannot enter again.")),
    form(fields, t("Remove the entrant"), async ({ player }) => {
      await live.accept(await send("DELETE", `${live.path}/entrants/${player}`));
      dialog.close();
    }),
  );
}

/** @param {LiveTournament} live @param {Standing[]} standings */
function offerPlace(live, standings) {
  const fields = [
    labelled(t("Whose place"), entrantChoice(standings.filter(isWithdrawn))),
    field(t("Substitute’s name"), "substitute", { autocapitalize: "none" }),
  ];
  const dialog = openDialog(
    t("Bring in a substitute"),
    h(
      "p",
      "muted",
      t(
        "If they accept, they pay any entry fee and play from the next round. The score and any prize stay with the place.",
      ),
    ),
    form(fields, t("Offer the place"), async (values) => {
      await live.act("/substitutes", values);
      dialog.close();
    }),
  );
}

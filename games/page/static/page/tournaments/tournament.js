// The screen of one tournament.

/** @import { Standing, Tournament } from "api" */
import { API, get, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { listed, moment, number, plural, t, term } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { me, refreshMe } from "../base/session.js";
import { button, panel } from "../base/widgets.js";
import { houseRules } from "../cards/options.js";
import { showRules } from "../cards/rules.js";
import { LEVELS } from "../cards/terms.js";
import { sayWhenGone } from "../table/presence.js";
import { actionsView } from "./actions.js";
import { chartView } from "./chart.js";
import { LiveTournament } from "./live-tournament.js";
import { entrantMenu, stageOf, startOf, startTime, summaryOf, tableOf } from "./naming.js";
import { myTableLink } from "./onward.js";
import { outcome, whyCancelled, whyWithdrawn } from "./progress.js";
import { standingsView } from "./standings.js";
import { tablesView } from "./tables.js";

/** @type {import("../base/router.js").Screen} */
export async function oneTournament({ id, params, signal, kept }) {
  const given = params.get("invite_code");
  /** @type {Tournament} */
  const first = await get(`/tournaments/${id}${query({ invite_code: given })}`);
  const live = new LiveTournament(first, given ?? first.invite_code, signal);
  // So that the address, too, can be sent to a friend, and outlasts leaving.
  if (!given && !signal.aborted) history.replaceState(null, "", live.withPass(live.path));
  const stage = h("span", { class: "badge", role: "status" });
  const [title, about] = [h("h1"), h("p", "description")];
  const [facts, terms, proof] = [h("div", "terms"), h("div", "stack"), h("div", "stack")];
  const actions = actionsView(live);
  const views = [standingsView(live), tablesView(live, kept), chartView(live)];
  let drawn = first;

  live.onChange = async () => {
    const { tournament } = live;
    // A club replaces it when it removes a member.
    live.inviteCode = tournament.invite_code ?? live.inviteCode;
    /** @type {Standing[]} */
    const standings = await live.list("/standings");
    if (tournament !== live.tournament) return;
    stage.textContent = stageOf(tournament);
    title.textContent = tournament.name;
    Object.assign(about, { textContent: tournament.description, hidden: !tournament.description });
    fill(facts, ...factsOf(tournament, standings), ...linksOf(live));
    if (!terms.firstChild || drawn.revision !== tournament.revision) fill(terms, ...termsOf(live));
    const movedOn = drawn.status !== tournament.status;
    const renewed = commitmentsOf(drawn) !== commitmentsOf(tournament);
    if (!proof.firstChild || movedOn || renewed) fill(proof, ...proofOf(live));
    const chipsMoved = movedOn || drawn.you?.state !== tournament.you?.state;
    if (tournament.you && needsPresence(tournament)) sayWhenGone();
    drawn = tournament;
    await Promise.all([
      ...[actions, ...views].map((view) => view.update(standings)),
      me && chipsMoved && refreshMe(),
    ]);
  };
  await live.onChange();
  live.follow().catch(toastError);

  return h(
    "div",
    { class: "tournament stack", "data-title": first.name },
    h(
      "div",
      "panel",
      h("div", "row heading", title, stage),
      me && !live.hasEnded && myTableLink(id, signal),
      about,
      facts,
      actions.element,
    ),
    ...views.map((view) => view.element),
    panel(t("Terms"), terms, proof),
  );
}

/** @param {Tournament} tournament */
function commitmentsOf({ commitment, renewals }) {
  return [commitment, ...renewals.map((renewal) => renewal.commitment)].join();
}

/** @param {Tournament} tournament */
function needsPresence({ status, entry_fee, terms }) {
  return status === "open" && entry_fee > 0 && terms.clock.turn_seconds < 3600;
}

/** @param {Tournament} tournament @param {Standing[]} standings */
function factsOf(tournament, standings) {
  const { organiser, pot, prizes, expires_at, status, repeat } = tournament;
  const shares = listed(prizes.map((share) => `${number(share)}%`));
  return [
    summaryOf(tournament),
    h("span", {}, t("Organiser:"), " ", entrantMenu(organiser)),
    organiser.program && t("Programs may enter it."),
    pot > 0 &&
      status !== "cancelled" &&
      t("The pot is {pot} chips, shared by rank: {shares}.", { pot, shares }),
    status === "cancelled" && whyCancelled(tournament),
    status === "finished" && outcome(standings),
    status !== "cancelled" && whyWithdrawn(tournament),
    startOf(tournament),
    status === "open" &&
      repeat?.next_at &&
      t("It repeats every week. The one after this starts {at}.", {
        at: startTime(repeat.next_at),
      }),
    needsPresence(tournament) &&
      (tournament.starts_at
        ? t("It can start sooner only when every entrant is here.")
        : t("It can start only when every entrant is here.")),
    expires_at &&
      t("It waits for its organiser to start it, until {at}.", { at: moment(expires_at) }),
  ].map((text) => text && h("p", {}, text));
}

/** @param {LiveTournament} live */
function linksOf(live) {
  const { club, next } = live.tournament;
  // A club's next one has a code of its own, which its members do not need.
  const href = club ? `/tournaments/${next}` : live.withPass(`/tournaments/${next}`);
  return [
    next && h("p", {}, h("a", { href }, t("Next week’s tournament"))),
    club && me && h("p", {}, h("a", { href: `/clubs/${club}` }, t("The club’s page"))),
  ];
}

/** @param {LiveTournament} live */
function termsOf(live) {
  const { terms, games_per_round: n, bot, id, late_entry, holiday_days: days } = live.tournament;
  const table = tableOf(live.tournament);
  const again = live.withPass("/tournaments/new", { from: `tournaments/${id}` });
  return [
    h(
      "p",
      {},
      plural(
        "Tables of {players} play {n} game a round.",
        "Tables of {players} play {n} games a round.",
        { n, players: terms.players },
      ),
      " ",
      bot
        ? t("Bots ({level}) fill short tables.", { level: term(LEVELS, bot) })
        : t("Short tables play without bots. Anyone left alone sits the round out, in turn."),
      " ",
      late_entry && t("Latecomers may enter in the first half, with the lowest score so far."),
      " ",
      t("The score is the stakes won, less those lost. Ties go to more wins."),
      " ",
      t("Whoever runs out of time in two games in a row is withdrawn."),
      " ",
      terms.holidays &&
        days !== null &&
        t("A round waits at most {days} days for holidays.", { days }),
    ),
    houseRules(table).length > 0 &&
      h("ul", "house-rules", ...houseRules(table).map((line) => h("li", {}, line))),
    h(
      "div",
      "row",
      button(t("Rules"), () => showRules(table)),
      h("a", { class: "button", href: again }, t("New tournament on these terms")),
    ),
  ];
}

/** @param {LiveTournament} live */
function proofOf(live) {
  const { id, commitment, seed, renewals } = live.tournament;
  const href = API + live.withPass(`${live.path}/record`);
  /** @param {string} name @param {string | null} value */
  const fact = (name, value) =>
    value ? [h("dt", {}, name), h("dd", {}, h("code", {}, value))] : [];
  const download = { class: "button", href, download: `tienlen-tournament-${id}.json` };
  return [
    seed && h("div", "row", h("a", download, t("Download the record"))),
    h(
      "details",
      {},
      h("summary", {}, t("How the draws are proved")),
      h(
        "p",
        "muted",
        t(
          "Every draw and deal follows from one seed, to which the server committed before anyone entered. When the tournament has finished, “tienlen verify” redoes all of it from the record.",
        ),
      ),
      h(
        "dl",
        {},
        ...fact(t("Commitment"), commitment),
        ...fact(t("Server’s seed"), seed),
        ...renewals.flatMap(({ round, commitment: renewed }) =>
          fact(t("Renewed in round {round}, after a restore", { round }), renewed),
        ),
      ),
    ),
  ];
}

// Each round's tables, with a link to each game.

/** @import { RoundSeat, RoundTable, Standing } from "api" */
/** @import { LiveTournament } from "./live-tournament.js" */
import { fill, h } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { number, t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { panel } from "../base/widgets.js";
import { change } from "../table/result.js";
import { entrantName } from "./naming.js";

/** It keeps up with the latest round, unless an earlier one is chosen. @param {LiveTournament} live @param {Map<string, string>} kept */
export function tablesView(live, kept) {
  const menu = select("round", []);
  const list = h("ul", "round-tables");
  const element = panel(t("Tables"), labelled(t("Round"), menu), list);

  /** @type {Standing[]} */
  let entrants = [];

  async function update(standings = entrants) {
    entrants = standings;
    const latest = live.tournament.round;
    element.hidden = !latest;
    if (!latest) return;
    while (menu.length < latest) menu.add(new Option(number(menu.length + 1)));
    const round = (menu.value = kept.get("round") ?? String(latest));
    /** @type {RoundTable[]} */
    const tables = await live.list("/tables", { round });
    if (round !== menu.value) return;
    const bye = live.tournament.byes.find((each) => each.round === Number(round));
    const resting = bye && entrants.find(({ entry }) => entry === bye.entry);
    fill(
      list,
      ...tables.map((table) => tableCard(live, table)),
      resting && h("li", {}, h("h3", {}, t("Sits out")), nameView(entrantName(resting.player))),
      !tables.length && !live.hasEnded && h("li", "muted", t("The cards are being dealt…")),
    );
  }

  menu.addEventListener("change", () => {
    if (menu.selectedIndex === menu.length - 1) kept.delete("round");
    else kept.set("round", menu.value);
    update().catch(toastError);
  });
  return { element, update };
}

/** @param {LiveTournament} live @param {RoundTable} table */
function tableCard(live, { table, seats, games, playing }) {
  const isMine = seats.some(({ player }) => player && player.id === me?.id);
  const links = games.map((id, index) => {
    const href = live.withPass(`/play/${id}`);
    if (playing && index === games.length - 1)
      return h("a", { class: "badge out", href }, isMine ? t("In play") : t("Watch"));
    return h("a", { href }, t("Game {n}", { n: index + 1 }));
  });
  return h(
    "li",
    isMine ? "mine" : "",
    h("h3", {}, t("Table {n}", { n: table })),
    h("ul", {}, ...seats.map(seatLine)),
    h("div", "row", ...links),
  );
}

/** @param {RoundSeat} seat */
function seatLine({ player, stakes }) {
  const name = player ? nameView(entrantName(player)) : h("span", "muted", t("A bot"));
  return h("li", {}, name, change(stakes));
}

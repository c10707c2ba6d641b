// One score sheet: its totals, its hands, who pays whom, and for its keeper the pad.

/** @import { Sheet } from "api" */
import { API, get, isNotFound, query, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { listed, number, t, term } from "../base/language.js";
import { announce, toast, toastError } from "../base/messages.js";
import { nameView } from "../base/names.js";
import { go, redraw } from "../base/router.js";
import { me } from "../base/session.js";
import { button, confirmThen, copyable, openDialog, panel } from "../base/widgets.js";
import { houseRules } from "../cards/options.js";
import { ruleBook } from "../cards/rules.js";
import { RULE_SETS } from "../cards/terms.js";
import { showReport } from "../moderation/dialogs.js";
import { playerName } from "../table/naming.js";
import { stakesText, whoPays } from "../table/reckoning.js";
import { change } from "../table/result.js";
import { absentView, disownButton } from "./disowning.js";
import { handsView } from "./hands.js";
import { LiveSheet } from "./live-sheet.js";
import { companyOn, namesOn } from "./naming.js";
import { padView } from "./pad.js";

/** @type {import("../base/router.js").Screen} */
export async function oneSheet({ id, params, signal }) {
  const code = params.get("invite_code");
  const first = await get(`/sheets/${id}${query({ invite_code: code })}`).catch((error) => {
    if (!isNotFound(error)) throw error;
  });
  if (!first) return absentView(`/sheets/${id}`, !!me && !code);
  const live = new LiveSheet(first, code, signal);
  const pad = live.sheet.writable ? padView(live) : null;
  const hands = handsView(live, (entry) => pad?.correct(entry));
  const [totals, settlement, about] = [h("div", "stack"), h("div"), h("div", "stack")];
  let [version, scored] = [-1, live.sheet.hands.length];

  function update() {
    const { sheet } = live;
    hands.update();
    fill(totals, ...totalsView(live));
    if (sheet.version === version) return;
    fill(settlement, settlementView(sheet));
    fill(about, ...aboutView(live));
    if (sheet.hands.length > scored) announce(t("Hand {n} is scored.", { n: sheet.hands.length }));
    [version, scored] = [sheet.version, sheet.hands.length];
  }
  live.addEventListener("change", update);
  update();
  live.deliver();
  live
    .follow()
    .catch((error) => signal.aborted || (isNotFound(error) ? redraw() : toastError(error)));

  return h(
    "div",
    { class: "score-sheet", "data-title": t("Score sheet") },
    h("h1", {}, t("Score sheet")),
    totals,
    panel(t("Hands"), hands.element),
    panel(t("Who pays whom"), settlement),
    panel(t("About this sheet"), about),
    pad?.element,
  );
}

/** @param {LiveSheet} live */
function totalsView({ sheet, offline }) {
  const names = namesOn(sheet);
  const disowners = sheet.players.filter((one) => one.disowned).map(({ seat }) => names[seat]);
  const tiles = names.map((name, seat) => h("li", {}, nameView(name), change(sheet.totals[seat])));
  return [
    h("ul", { class: "sheet-totals", "aria-label": t("Stakes") }, ...tiles),
    offline && h("p", "loss", t("Connection lost. Reconnecting…")),
    disowners.length > 0 &&
      h(
        "p",
        "notice",
        t("Disowned by {names}, so it is not in the club’s standings.", {
          names: listed(disowners),
        }),
      ),
  ];
}

/** @param {Sheet} sheet */
function settlementView(sheet) {
  if (!sheet.settle.length) return h("p", "muted", t("Everyone is square."));
  const lines = sheet.settle.map(({ from, to, stakes, amount }) => {
    const price = stakesText(stakes);
    const sum =
      sheet.stake > 1
        ? [number(amount), h("small", {}, `${price} × ${number(sheet.stake)}`)]
        : [price];
    return h("li", {}, h("div", {}, whoPays(companyOn(sheet), from, to)), h("b", "figure", ...sum));
  });
  return h("ul", "payments settlement", ...lines);
}

/** @param {LiveSheet} live */
function aboutView(live) {
  const { sheet, path } = live;
  const { keeper, club, invite_url, writable } = sheet;
  const name = term(RULE_SETS, sheet.ruleset);
  const mine = sheet.players.find(({ player }) => me && player?.id === me.id);
  const csv = { class: "button", href: `${API}${path}.csv${live.pass}`, download: true };
  /** @param {string} label @param {string} warning @param {() => unknown} action */
  const grave = (label, warning, action) =>
    button(label, () => confirmThen(label, warning, action));
  const report = () => showReport(keeper, { sheet: sheet.id, invite_code: live.inviteCode ?? "" });
  return [
    h(
      "p",
      {},
      t("{rules}, kept by {name}. No chips move.", { rules: name, name: playerName(keeper) }),
    ),
    h("ul", "house-rules", ...houseRules(sheet).map((line) => h("li", {}, line))),
    invite_url && copyable(t("The others follow on their phones with this link"), invite_url),
    h(
      "div",
      "row",
      button(t("Rules"), () => openDialog(t("Rules: {name}", { name }), ...ruleBook(sheet.rules))),
      h("a", csv, t("Download CSV")),
      club && h("a", { class: "button", href: `/clubs/${club}` }, t("Club")),
      invite_url &&
        grave(
          t("Replace the link"),
          t("Whoever has the old link can no longer follow."),
          async () => live.accept(await send("PATCH", path, { new_invite_code: true })),
        ),
      mine &&
        !mine.disowned &&
        !writable &&
        disownButton(path, async () => live.accept(await get(path))),
      !!me && me.id !== keeper.id && !!keeper.username && button(t("Report"), report),
      writable &&
        grave(
          t("Delete the sheet"),
          t("Its hands are lost for everyone, and leave any standings."),
          async () => {
            await send("DELETE", path);
            for (const kept of ["draft", "unsent"]) live.keep(kept, null);
            await go("/sheets", { replace: true });
            toast(t("The sheet is deleted."));
          },
        ),
    ),
  ];
}

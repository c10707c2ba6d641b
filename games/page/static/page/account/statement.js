/** @import { LedgerEntry } from "api" */
/** @import { Child } from "../base/dom.js" */
import { API, post } from "../base/api.js";
import { lineChart } from "../base/chart.js";
import { fill, h } from "../base/dom.js";
import { checkbox } from "../base/forms.js";
import { capitalised, moment, number, t, term } from "../base/language.js";
import { go, redraw } from "../base/router.js";
import { button, grid, paged, panel } from "../base/widgets.js";
import { REASONS } from "../cards/terms.js";
import { ratingView } from "../players/rows.js";
import { playerName } from "../table/naming.js";
import { change } from "../table/result.js";
import { accountFrame, signedIn } from "./frame.js";

const ENTRIES = () => ({
  grant: t("Chips granted"),
  hold: t("Set aside at a table"),
  release: t("Returned from a table"),
  adjustment: t("Adjustment"),
});

const FEES = () => ({
  hold: t("Set aside for a tournament"),
  release: t("Returned from a tournament"),
});

/** A payment's reason is what befell its payer, which on the winner's row is someone else. */
const WON_FOR = () => ({
  ...REASONS(),
  loser: t("they came last"),
  cards: t("cards left in their hand"),
  chop: t("you chopped them"),
  leftover: t("twos or bombs left in their hand"),
  frozen: t("they were frozen"),
  three_of_spades: t("three of spades left in their hand"),
  instant_win: t("your instant win"),
});

/** The API tops an account up to this, so the button is of no use above it. */
const REFILL_TO = 200;

/** @type {import("../base/router.js").Screen} */
export async function statement({ params }) {
  const me = signedIn();
  const { balance, held } = me;
  /** @type {LedgerEntry[]} */
  const entries = [];
  const figure = h("figure", "chart");
  const extent = h("p", "muted");
  const body = h("tbody");
  const holds = params.has("holds");
  const switcher = checkbox(t("Show chips set aside and returned"), "holds", holds);
  switcher.addEventListener("change", () =>
    go(holds ? "/account" : "/account?holds", { replace: true }),
  );
  const more = await paged(
    `/me/ledger?holds=${holds}`,
    (/** @type {LedgerEntry[]} */ older, partial) => {
      entries.push(...older);
      body.append(...older.map((entry) => line(entry, entries, holds)));
      fill(figure, ...chart(entries.toReversed()));
      extent.textContent = partial
        ? t(
            "Only the latest {n} entries are drawn. “Show more”, below the statement, adds older ones.",
            { n: entries.length },
          )
        : "";
    },
  );
  /** @param {string} label @param {Child[]} value */
  const total = (label, ...value) => h("div", "panel", h("dt", {}, label), h("dd", {}, ...value));
  return accountFrame(
    h(
      "dl",
      "totals",
      total(t("Free chips"), number(balance)),
      total(t("Set aside"), number(held)),
      total(t("Rating"), ...ratingView(me)),
    ),
    balance + held < REFILL_TO &&
      button(
        t("Top up to {n} chips", { n: REFILL_TO }),
        () => post("/me/refill").then(redraw),
        "primary",
      ),
    panel(t("Your chips, free and set aside"), figure, extent),
    panel(
      t("Statement"),
      switcher,
      grid([t("Entry"), t("Amount"), holds ? t("Free chips") : t("Balance")], body, "ledger"),
      h(
        "div",
        "row",
        more,
        h(
          "a",
          { class: "button", href: `${API}/me/ledger.csv`, download: true },
          t("Download as CSV"),
        ),
      ),
    ),
  );
}

/**
 * None if it was given back with nothing paid: I may have left, and cannot see a private one.
 * @param {LedgerEntry} entry
 * @param {LedgerEntry[]} entries Newest first, and down to this one at least.
 */
function pathOf({ game, tournament }, entries) {
  const latest = entries.find((other) => other.game === game && other.tournament === tournament);
  if (latest?.kind === "release") return null;
  return tournament ? `/tournaments/${tournament}` : game && `/play/${game}`;
}

/** @param {LedgerEntry} entry @param {LedgerEntry[]} entries @param {boolean} holds Whether they are listed. */
function line(entry, entries, holds) {
  const { at, kind, amount, balance, held, tournament, counterparty, reason } = entry;
  const name = counterparty ? playerName(counterparty) : t("the house");
  const what =
    kind === "payment"
      ? amount > 0
        ? t("From {name}", { name })
        : t("To {name}", { name })
      : term(tournament ? FEES : ENTRIES, kind);
  const href = pathOf(entry, entries);
  // An adjustment's reason is the operator's own text.
  const why =
    reason &&
    (kind === "adjustment"
      ? reason
      : capitalised(term(kind === "payment" && amount > 0 ? WON_FOR : REASONS, reason)));
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      href ? h("a", { href }, what) : what,
      h("small", {}, [why, moment(at)].filter(Boolean).join(" · ")),
    ),
    h("td", "figure", change(amount)),
    h("td", "figure", number(holds ? balance : balance + held)),
  );
}

/**
 * Free and held chips together, so that only wins and losses move the line.
 * @param {LedgerEntry[]} entries Oldest first.
 */
function chart(entries) {
  if (!entries.length) return [];
  // Holds and releases leave the sum as it was.
  const totals = entries
    .map(({ balance, held }) => balance + held)
    .filter((sum, i, all) => sum !== all[i - 1]);
  if (totals.length === 1) totals.push(totals[0]);
  const summary = t("From {first} to {last} chips; lowest {low}, highest {high}.", {
    first: totals[0],
    last: totals[totals.length - 1],
    low: Math.min(...totals),
    high: Math.max(...totals),
  });
  const ends = [entries[0], entries[entries.length - 1]].map(({ at }) => moment(at));
  return lineChart(totals, summary, ends);
}

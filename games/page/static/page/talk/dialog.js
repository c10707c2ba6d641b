// Reading and writing at my table, and what I can do about someone who is a nuisance.

/** @import { Message } from "api" */
/** @import { Talk } from "./talk.js" */
import { fill, h } from "../base/dom.js";
import { form } from "../base/forms.js";
import { moment, t } from "../base/language.js";
import { me } from "../base/session.js";
import { button, openDialog, tool } from "../base/widgets.js";
import { askToBlock, showReport } from "../moderation/dialogs.js";
import { isMyTurn, playerName } from "../table/naming.js";

const PHRASES = () => [
  t("Hello!"),
  t("Good luck!"),
  t("Nice play!"),
  t("Ouch!"),
  t("Good game!"),
  t("One more?"),
];
/** A reader who has scrolled further up than this is left there when a message comes. */
const NEAR_END_PX = 60;

/** @param {Message} message */
export function authorOf({ player }) {
  return player.id === me?.id ? t("You") : playerName(player);
}

/** @param {Talk} talk */
export function showTalk(talk) {
  const { live } = talk;
  const log = logView(talk);
  const muted = h("ul", "lines");
  const myTurn = h("p", { class: "notice", role: "status" });
  const readers = h("small");

  /** @param {string} phrase */
  async function sayAtOnce(phrase) {
    // In play, one tap should be all that it takes.
    if (live.game.status === "active") dialog.close();
    await talk.say(phrase);
  }

  function draw() {
    log.update();
    readers.textContent =
      live.game.status === "open"
        ? t("Anyone who takes a seat here later can read this too.")
        : t("Those who sit at this table can read this, and so can the operators.");
    myTurn.textContent = isMyTurn(live.game) ? t("Your turn") : "";
    fill(
      muted,
      ...talk.mutedPlayers.map((player) =>
        h(
          "li",
          {},
          h("div", "muted", t("{name} is muted.", { name: playerName(player) })),
          button(t("Unmute"), () => talk.mute(player.id, false)),
        ),
      ),
    );
    if (!document.hidden) talk.markRead();
  }

  const dialog = openDialog(
    t("Table talk"),
    myTurn,
    log.element,
    muted,
    h("div", "phrases", ...PHRASES().map((phrase) => button(phrase, () => sayAtOnce(phrase)))),
    composer(talk),
    readers,
  );
  dialog.classList.add("talking", "lasting");
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  talk.addEventListener("change", draw, open);
  live.addEventListener("change", draw, open);
  document.addEventListener("visibilitychange", draw, open);
  draw();
}

/** Lines that are there stay, so that a screen reader reads only the new ones. @param {Talk} talk */
function logView(talk) {
  const element = h("div", {
    class: "said",
    role: "log",
    tabindex: 0,
    "aria-label": t("Messages"),
  });
  /** @type {Map<number, HTMLElement>} */
  let lines = new Map();

  function update() {
    const { scrollHeight, scrollTop, clientHeight } = element;
    const { shown } = talk;
    const newest = shown.at(-1);
    const justSaid = newest && !lines.has(newest.id) && newest.player.id === me?.id;
    lines = new Map(shown.map((one) => [one.id, lines.get(one.id) ?? lineOf(talk, one)]));
    const wanted = new Set(lines.values());
    for (const line of element.querySelectorAll(/** @type {"div"} */ (":scope > *"))) {
      if (!wanted.has(line)) line.remove();
    }
    [...wanted].forEach((line, n) => {
      if (element.children[n] !== line) element.insertBefore(line, element.children[n] ?? null);
    });
    if (justSaid || scrollHeight - scrollTop - clientHeight < NEAR_END_PX) {
      element.scrollTop = element.scrollHeight;
    }
  }
  return { element, update };
}

/** @param {Talk} talk @param {Message} message */
function lineOf(talk, message) {
  const mine = message.player.id === me?.id;
  return h(
    "div",
    mine ? "line mine" : "line",
    h(
      "div",
      {},
      h("small", {}, h("bdi", {}, authorOf(message)), ` · ${moment(message.at)}`),
      h("p", { dir: "auto" }, message.text),
    ),
    !mine && tool("more", t("Mute, block or report"), () => showRemedies(talk, message)),
  );
}

/** @param {Talk} talk */
function composer(talk) {
  const input = h("input", {
    name: "text",
    required: true,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("Your message"),
    placeholder: t("Your message"),
    value: talk.draft,
  });
  input.addEventListener("input", () => (talk.draft = input.value));
  return form([h("div", "field", input)], t("Send"), async ({ text }) => {
    await talk.say(text);
    // More may have been typed while it was on its way.
    if (input.value.startsWith(text)) talk.draft = input.value = input.value.slice(text.length);
  });
}

/** @param {Talk} talk @param {Message} message */
function showRemedies(talk, { id, game, player }) {
  /** @param {string} label @param {string} meaning @param {() => unknown} action */
  const remedy = (label, meaning, action) =>
    h(
      "li",
      {},
      h("div", "muted", meaning),
      button(label, () => {
        dialog.close();
        return action();
      }),
    );
  const dialog = openDialog(
    playerName(player),
    h(
      "ul",
      "lines",
      remedy(t("Mute"), t("Hide their messages at this table."), () => talk.mute(player.id, true)),
      remedy(t("Block"), t("Get no messages or invitations from them anywhere."), () =>
        askToBlock(player, () => talk.forget(player.id)),
      ),
      remedy(t("Report"), t("Show this message to the operators."), () =>
        showReport(player, { game, message: id }),
      ),
    ),
  );
  talk.live.signal.addEventListener("abort", () => dialog.close());
}

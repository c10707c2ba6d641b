// The way into a table's talk, from any of a game's views.

/** @import { Message } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { fill, h, unseen } from "../base/dom.js";
import { plural, t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { button, tool } from "../base/widgets.js";
import { authorOf, showTalk } from "./dialog.js";
import { Talk } from "./talk.js";

const PREVIEW_LETTERS = 100;

/** One for each game on screen, as its views come and go. @type {WeakMap<LiveGame, Talk>} */
const talks = new WeakMap();

/**
 * With a mark for what is unread. There is none for a spectator, or among bots alone.
 * @param {LiveGame} live
 * @param {"tool" | "button"} look
 */
export function talkButton(live, look = "button") {
  const { you, seats } = live.game;
  if (!you || seats.every(({ seat, bot }) => bot || seat === you.seat)) return false;
  const talk = talks.get(live) ?? start(live);
  const open = () => showTalk(talk);
  const element = look === "tool" ? tool("talk", t("Talk"), open) : button(t("Talk"), open);
  const mark = h("b", "unread");
  element.classList.add("talk");
  element.append(mark);

  function draw() {
    const n = talk.unread;
    mark.hidden = !n;
    fill(
      mark,
      h("i", { "aria-hidden": "true" }, n > 99 ? "99+" : String(n)),
      unseen(plural("{n} unread message", "{n} unread messages", { n })),
    );
  }
  talk.addEventListener("change", draw);
  draw();
  return element;
}

/** @param {LiveGame} live */
function start(live) {
  const talk = new Talk(live);
  talks.set(live, talk);
  talk.addEventListener("news", (event) => {
    const message = /** @type {CustomEvent<Message>} */ (event).detail;
    if (document.querySelector("dialog.talking[open]")) return;
    const letters = [...message.text];
    const rest = letters.length > PREVIEW_LETTERS ? "…" : "";
    toast(`${authorOf(message)}: ${letters.slice(0, PREVIEW_LETTERS).join("")}${rest}`);
  });
  return talk;
}

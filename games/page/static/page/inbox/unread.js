// Which news this browser has not shown yet, and the masthead's mark for it.

import { h, icon, unseen } from "../base/dom.js";
import { hearFeed } from "../base/feed.js";
import { plural, t } from "../base/language.js";
import { me, session } from "../base/session.js";
import { preferences } from "../base/storage.js";
import { isLeader } from "../base/tabs.js";
import { isNews, keyOf, pathOf } from "./news.js";

export const MOST_SHOWN = 20;
/** The event of what I did on a screen, such as closing my table, may come after I have left it. */
const JUST_LEFT_MS = 1500;

const badge = h("span", { class: "badge out", "aria-hidden": "true" });
const spoken = unseen("");
let here = "";
let left = { path: "", at: 0 };

/** Each is a `keyOf`. @returns {string[]} */
export function unread() {
  return JSON.parse(preferences.get(`unread.${me?.id}`) ?? "[]");
}

/** @param {string[]} keys */
export function markRead(keys) {
  store(unread().filter((key) => !keys.includes(key)));
}

/** What is about the screen in view has been seen there. @param {string[]} keys */
function store(keys) {
  const kept = keys.filter((key) => document.hidden || !key.endsWith(` ${location.pathname}`));
  const n = kept.length;
  if (String(kept) !== String(unread())) preferences.set(`unread.${me?.id}`, JSON.stringify(kept));
  badge.hidden = !n;
  badge.textContent = n > 9 ? "9+" : String(n);
  spoken.textContent = n ? plural("{n} is unread", "{n} are unread", { n }) : "";
  for (const mark of document.querySelectorAll("[data-unread]")) drawMark(mark, kept);
}

/** For a game in a list. It keeps itself up to date, and is empty with nothing unread. @param {string} path */
export function unreadMark(path) {
  const mark = h("small", { "data-unread": path });
  drawMark(mark, unread());
  return mark;
}

/** @param {Element} mark @param {string[]} keys */
function drawMark(mark, keys) {
  const has = (/** @type {string} */ type) =>
    keys.includes(`${type} ${mark.getAttribute("data-unread")}`);
  const news = [has("game_finished") && t("New result"), has("message") && t("Unread talk")];
  mark.textContent = news.filter(Boolean).join(" · ");
}

/** The ids of the games whose results I have not seen. */
export function unseenResults() {
  return unread().flatMap((key) => key.match(/^game_finished \/play\/(.+)/)?.[1] ?? []);
}

export function inboxLink() {
  const label = h("span", "wide", t("Inbox"));
  return h("a", { class: "button quiet bell", href: "/inbox" }, icon("bell"), label, badge, spoken);
}

export function startUnread() {
  const look = () => store(unread());
  hearFeed((name, event) => {
    if (name !== "notice" || !isLeader() || !isNews(event)) return;
    if (pathOf(event) === left.path && Date.now() - left.at < JUST_LEFT_MS) return;
    store([...new Set([keyOf(event), ...unread()])].slice(0, MOST_SHOWN));
  });
  // Each screen begins by asking who is signed in.
  session.addEventListener("change", () => {
    if (here !== location.pathname) left = { path: here, at: Date.now() };
    here = location.pathname;
    look();
  });
  window.addEventListener("storage", look);
}

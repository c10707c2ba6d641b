// One lesson, a task at a time. Only the referee knows the rules.

/** @import { Ruling } from "api" */
/** @import { Attempt } from "./board.js" */
/** @import { Lesson, Task } from "./curriculum.js" */
import { Problem, send } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { retrying } from "../base/http.js";
import { t } from "../base/language.js";
import { preferences } from "../base/storage.js";
import { button } from "../base/widgets.js";
import { boardView } from "./board.js";
import { curriculum } from "./curriculum.js";

const [ME, COACH] = [0, 1];
/** Long enough to see my own play land. */
const COACH_THINKS_MS = 700;

/** The names of those that this browser has finished. */
export function finishedLessons() {
  return preferences.get("lessons")?.split(" ") ?? [];
}

/** @type {import("../base/router.js").Screen} */
export async function oneLesson({ parts, kept }) {
  const lessons = curriculum();
  const at = lessons.findIndex(({ name }) => name === parts.lesson);
  if (at < 0) throw new Problem(404, { detail: t("There is no such lesson.") });
  const { title, tasks, name } = lessons[at];
  const steps = h("ol", { class: "steps", "aria-hidden": "true" });
  const text = h("p", { class: "task", role: "status" });
  const stage = h("div");

  /** @param {number} index */
  async function begin(index) {
    const isLast = index === tasks.length - 1;
    const onward = () => {
      if (!isLast) return [button(t("Continue"), () => begin(index + 1), "primary")];
      preferences.set("lessons", [...new Set([...finishedLessons(), name])].join(" "));
      return waysOn(lessons[at + 1]);
    };
    const board = await taskView(lessons[at], tasks[index], onward);
    kept.set("task", String(index));
    fill(steps, ...tasks.map((_, n) => h("li", n <= index ? "reached" : "")));
    text.textContent = tasks[index].text;
    const hadFocus = stage.contains(document.activeElement);
    fill(stage, board);
    if (hadFocus) board.querySelector("button")?.focus({ preventScroll: true });
  }

  await begin(Number(kept.get("task") ?? 0));
  return h(
    "div",
    { class: "lesson", "data-title": title },
    h(
      "div",
      "lesson-head",
      h("a", { class: "button tool", href: "/learn", "aria-label": t("Lessons") }, icon("back")),
      h("h1", {}, title),
      steps,
    ),
    text,
    stage,
  );
}

/** @param {Lesson | undefined} next */
function waysOn(next) {
  const [href, label] = next ? [`/learn/${next.name}`, t("Next lesson")] : ["/", t("Play a game")];
  return [
    h("a", { class: "button primary", href }, label),
    h("a", { class: "button", href: "/learn" }, t("Lessons")),
  ];
}

/** @param {Lesson} lesson @param {Task} task @param {() => HTMLElement[]} onward */
async function taskView({ ruleset }, { mine, theirs, led, opening, moral }, onward) {
  const hands = [mine.split(" "), theirs.split(" ")];
  const opener = opening ? null : led ? COACH : ME;
  /** @type {(Attempt & {seat: number})[]} */
  const first = led ? [{ seat: COACH, action: "play", cards: led.split(" ") }] : [];
  const board = boardView(judge);
  let made = first;

  /** @param {typeof first} moves @returns {Promise<Ruling>} */
  const referee = (moves) =>
    retrying(() => send("POST", "/referee", { ruleset, hands, opener, moves }));

  /** @param {typeof first} moves @param {Ruling} ruling */
  function show(moves, { turn, legal_plays, result, ...ruling }) {
    // The referee clears the table at the end, but the winning play should be seen.
    const table = result ? { ...moves[moves.length - 1], shape: null } : ruling.table;
    const gone = moves.flatMap((move) => move.cards);
    const [hand, left] = hands.map((cards) => cards.filter((card) => !gone.includes(card)));
    const coach = { name: t("Coach"), avatar: h("span", "avatar seat-1", icon("bot")) };
    const passed = moves.at(-1)?.seat === COACH && moves.at(-1)?.action === "pass";
    const ask = table ? t("Your turn: beat it or pass") : t("Your turn: lead anything");
    board.show({
      rivals: [{ ...coach, cards: left.length, passed }],
      table: table && { ...table, name: table.seat === ME ? t("You") : coach.name },
      hand,
      plays: legal_plays[ME],
      prompt: turn !== ME ? "" : opening ? t("Your turn: open with your lowest card") : ask,
    });
  }

  /** @param {Attempt} move */
  async function judge(move) {
    let moves = [...made, { ...move, seat: ME }];
    let ruling = await referee(moves);
    show(moves, ruling);
    if (!moral) return conclude(move.action === "play");
    try {
      while (ruling.turn === COACH) {
        moves = [...moves, { ...coachMove(ruling), seat: COACH }];
        const thought = new Promise((resolve) => setTimeout(resolve, COACH_THINKS_MS));
        [ruling] = await Promise.all([referee(moves), thought]);
        show(moves, ruling);
      }
    } catch (error) {
      // Without the coach's answer, my move is taken back.
      show(made, standing);
      throw error;
    }
    [made, standing] = [moves, ruling];
    if (ruling.result) conclude(ruling.result.places[ME] === 1);
  }

  /** @param {boolean} right */
  function conclude(right) {
    const again = () => show((made = first), (standing = start));
    const failure = moral ? t("The coach went out first.") : t("You passed, but you can beat it.");
    board.conclude(
      right,
      h("b", {}, right ? t("Well played!") : failure),
      moral && h("p", {}, moral),
      h("div", "row", ...(right ? onward() : [button(t("Try again"), again, "primary")])),
    );
  }

  const start = await referee(first);
  let standing = start;
  show(first, start);
  return board.element;
}

/** It answers as cheaply as it can, and leads as many cards as it can. @param {Ruling} ruling @returns {Attempt} */
function coachMove({ table, legal_plays }) {
  const plays = legal_plays[COACH];
  const cards = table ? plays[0] : plays.find((play) => play.length === plays.at(-1)?.length);
  return cards ? { action: "play", cards } : { action: "pass", cards: [] };
}

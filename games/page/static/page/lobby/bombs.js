// The house rules' bombs: which shapes are bombs, what each beats, and whether out of turn.

/** @import { Rules } from "api" */
import { h } from "../base/dom.js";
import { capitalised, t } from "../base/language.js";
import { shapeName } from "../cards/cards.js";

const TWOS = ["twos:1", "twos:2", "twos:3"];
const SHAPES = [
  "quad",
  ...[3, 4, 5, 6, 7, 8, 9].map((n) => `pair_run:${n}`),
  ...[2, 3, 4].map((n) => `quad_run:${n}`),
];

/** @param {string} name @param {string} label @param {string} sentence @param {boolean} [checked] */
function tick(name, label, sentence, checked) {
  const box = h("input", { type: "checkbox", name, checked, "aria-label": sentence });
  return { box, element: h("label", "check", box, h("span", {}, label)) };
}

/** @param {string} shape @param {Rules} rules */
function bombRow(shape, rules) {
  const bomb = capitalised(shapeName(shape));
  const used = tick(`bombs ${shape}`, bomb, t("{bomb} is a bomb.", { bomb }), shape in rules.bombs);
  const targets = [...TWOS, ...SHAPES.filter((other) => other !== shape)].map((target) => ({
    target,
    ...tick(
      `bombs ${shape} ${target}`,
      shapeName(target),
      t("{bomb} beats {targets}.", { bomb, targets: shapeName(target) }),
      rules.bombs[shape]?.includes(target),
    ),
  }));
  const interrupts = tick(
    `interrupts ${shape}`,
    t("also out of turn"),
    t("{bombs} may be played out of turn, even after a pass.", { bombs: bomb }),
    rules.interrupts.includes(shape),
  );
  const powers = h(
    "div",
    "powers",
    h("span", "muted", t("Beats")),
    ...[...targets, interrupts].map(({ element }) => element),
  );
  const beaten = () => targets.filter(({ box, element }) => box.checked && !element.hidden);
  used.box.addEventListener("change", () => {
    if (used.box.checked && !beaten().length) targets[0].box.checked = true;
  });
  const element = h("div", "bomb", used.element, powers);
  return { shape, element, used: used.box, powers, targets, beaten, interrupts: interrupts.box };
}

/** @param {Rules} rules */
export function bombFields(rules) {
  const rows = SHAPES.map((shape) => bombRow(shape, rules));
  const inUse = () => rows.filter(({ used, element }) => used.checked && !element.hidden);

  /** @param {boolean} pairRuns Whether they are combinations at all. */
  function keepConsistent(pairRuns) {
    for (const { shape, element } of rows)
      element.hidden = !pairRuns && shape.startsWith("pair_run");
    const beatable = [...TWOS, ...inUse().map(({ shape }) => shape)];
    for (const { used, powers, targets } of rows) {
      powers.hidden = !used.checked;
      for (const { target, element } of targets) element.hidden = !beatable.includes(target);
    }
    // What beats nothing is no bomb, and so is no longer there to be beaten.
    const idle = inUse().find(({ beaten }) => !beaten().length);
    if (!idle) return;
    idle.used.checked = false;
    keepConsistent(pairRuns);
  }

  return {
    element: h("div", "stack", ...rows.map(({ element }) => element)),
    keepConsistent,
    read: () => ({
      bombs: Object.fromEntries(
        inUse().map(({ shape, beaten }) => [shape, beaten().map(({ target }) => target)]),
      ),
      interrupts: inUse().flatMap(({ shape, interrupts }) => (interrupts.checked ? shape : [])),
    }),
  };
}

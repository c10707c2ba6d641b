// Movement that needs measuring. The rest is in styles/motion.css.

import { h } from "../base/dom.js";

const GLIDE = { duration: 260, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const CHIPS_A_PAYMENT = 5;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let isGliding = false;

/**
 * Draws at once, and has each card in the hand or on top of the trick glide from where it was.
 * @param {() => void} draw
 */
export function gliding(draw) {
  if (isGliding || lessMotion.matches) return draw();
  const before = cardsInView();
  isGliding = true;
  try {
    draw();
  } finally {
    isGliding = false;
  }
  for (const [card, { face, box }] of cardsInView()) {
    const was = before.get(card)?.box;
    if (!was?.width || !box.width) continue;
    const [x, y] = between(box, was);
    if (Math.hypot(x, y) < 1) continue;
    const from = `translate(${x}px, ${y}px) scale(${was.width / box.width})`;
    // Added to a glide that is under way, which was measured as part of both places.
    face.animate({ transform: [from, "none"] }, { ...GLIDE, composite: "add" });
  }
}

function cardsInView() {
  const faces = [...document.querySelectorAll(":is(.hand, .top-play) .card")];
  return new Map(
    faces.map((face) => [face.parentElement?.dataset.card, { face, box: boxOf(face) }]),
  );
}

/** @param {HTMLElement} felt @param {Element} payer @param {Element} payee */
export function sendChips(felt, payer, payee) {
  if (lessMotion.matches) return;
  const [from, to] = [payer, payee].map((end) => between(boxOf(felt), boxOf(end)).join("px "));
  for (let index = 0; index < CHIPS_A_PAYMENT; index++) {
    const path = { "--from": `${from}px`, "--to": `${to}px`, "--index": index };
    const chip = h("i", { class: "flying-chip", ...path });
    chip.addEventListener("animationend", () => chip.remove());
    felt.append(chip);
  }
}

/** @param {Element} element */
function boxOf(element) {
  return element.getBoundingClientRect();
}

/** From one centre to the other. @param {DOMRect} from @param {DOMRect} to */
function between(from, to) {
  return [
    to.x + to.width / 2 - from.x - from.width / 2,
    to.y + to.height / 2 - from.y - from.height / 2,
  ];
}

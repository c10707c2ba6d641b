// Over HTTP/1.1 a browser has six connections to a site, for all its tabs. So only one tab, the
// leader, keeps any open. It is the one that was used last, which is also the least likely to be
// frozen. Web Locks could elect it, but do not exist over plain HTTP.

const ASK_EVERY_MS = 3000;

const channel = new BroadcastChannel("tienlen");
/** Fires "lead" when this tab begins to lead, and a CustomEvent for each `tellTabs`. */
export const tabs = new EventTarget();

/** The latest claim to lead that this tab knows of. A later one is a larger number. */
let claim = 0;
/** While this tab leads. @type {AbortController | null} */
let lead = null;
let answered = false;

export function isLeader() {
  return !!lead;
}

/** Also aborts when this tab stops leading, if it does now. @param {AbortSignal} signal */
export function whileLeading(signal) {
  return lead ? AbortSignal.any([signal, lead.signal]) : signal;
}

/**
 * For a tab that must ask now and then, as it may not wait on a connection. Ends early if the tab
 * comes to lead, or the signal aborts.
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
export function restUnlessLeader(seconds, signal) {
  const over = AbortSignal.any([signal, AbortSignal.timeout(seconds * 1000)]);
  return new Promise((resolve) => {
    if (lead || over.aborted) return resolve(null);
    tabs.addEventListener("lead", resolve, { signal: over });
    over.addEventListener("abort", resolve);
  });
}

/** Tells every tab, this one too. @param {string} name @param {unknown} [detail] */
export function tellTabs(name, detail) {
  channel.postMessage({ name, detail });
  tabs.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @param {string} name @param {(detail: any) => void} hear @param {AbortSignal} [signal] */
export function hearTabs(name, hear, signal) {
  tabs.addEventListener(name, (event) => hear(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

function takeLead() {
  if (lead) return;
  lead = new AbortController();
  claim = Math.max(Date.now(), claim + 1) + Math.random();
  tellTabs("leading", claim);
  tabs.dispatchEvent(new Event("lead"));
}

function stepDown() {
  lead?.abort();
  lead = null;
}

function handOver() {
  if (!lead) return;
  stepDown();
  channel.postMessage({ name: "vacant" });
}

export function startTabs() {
  channel.onmessage = ({ data }) => tabs.dispatchEvent(new CustomEvent(data.name, data));
  hearTabs("leading", (theirs) => {
    answered = true;
    if (theirs > claim) stepDown();
    claim = Math.max(claim, theirs);
  });
  hearTabs("who leads", () => lead && tellTabs("leading", claim));
  hearTabs("vacant", takeLead);
  // A leader may crash or hang. It is asked, because a hidden tab's own timers are slowed.
  setInterval(() => {
    if (!answered) takeLead();
    answered = false;
    tellTabs("who leads");
  }, ASK_EVERY_MS);
  tellTabs("who leads");

  const used = () => document.hidden || takeLead();
  for (const name of ["focus", "pointerdown", "keydown", "pageshow", "visibilitychange"]) {
    window.addEventListener(name, used, { capture: true });
  }
  window.addEventListener("pagehide", handOver);
  document.addEventListener("freeze", handOver);
  used();
}

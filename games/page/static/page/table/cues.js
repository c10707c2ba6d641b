// Sounds, which are synthesised, and the vibrations that go with them.

import { isOn } from "../base/storage.js";
import { isLeader } from "../base/tabs.js";

/** A running audio device drains the battery. */
const REST_AFTER_MS = 8000;
/** A browser may hold sounds back until the next tap, when they would mean nothing. */
const TOO_LATE_MS = 500;

/** @typedef {(audio: AudioContext) => void} Sound */

/** Each has its vibration, in milliseconds on and off, and its sounds. */
const CUES = {
  turn: { buzz: [40, 70, 40], sounds: [tone(659, 0.18, 0.3), tone(988, 0.3, 0.5)] },
  myPlay: { buzz: [15], sounds: [noise(1500, 0, 0.1)] },
  play: { buzz: [], sounds: [noise(2200, 0, 0.08)] },
  chop: { buzz: [90, 40, 220], sounds: [noise(300, 0, 0.7), tone(170, 0, 0.7, 45)] },
  lowTime: { buzz: [70], sounds: [tone(1175, 0, 0.09), tone(1175, 0.14, 0.09)] },
  chips: { buzz: [], sounds: [0.55, 0.63, 0.73, 0.8].map((at) => tone(2400 + 900 * at, at, 0.07)) },
  win: {
    buzz: [60, 60, 60, 60, 250],
    sounds: [523, 587, 659, 784, 1047].map((hertz, n) => tone(hertz, 0.2 + n * 0.1, 0.3 + n * 0.1)),
  },
};

/** @type {AudioContext | undefined} */
let device;
let resting = 0;

/** Only one tab is heard, and none before a first tap or key. @param {keyof typeof CUES} name */
export function cue(name) {
  if (!isLeader() || !navigator.userActivation?.hasBeenActive) return;
  const { buzz, sounds } = CUES[name];
  if (buzz.length && isOn("vibration")) navigator.vibrate?.(buzz);
  // Opening the device is slow, and must not hold up the frame that shows a play.
  if (isOn("sound")) setTimeout(sound, device ? 0 : 50, sounds);
}

/** Safari opens the device only during a tap. @param {AbortSignal} signal */
export function prepareCues(signal) {
  const open = () => isOn("sound") && sound([]);
  document.addEventListener("click", open, { signal, once: true });
}

/** @param {Sound[]} sounds */
function sound(sounds) {
  const audio = (device ??= new AudioContext());
  const asked = performance.now();
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend(), REST_AFTER_MS);
  audio.resume().then(
    () => performance.now() - asked < TOO_LATE_MS && sounds.forEach((one) => one(audio)),
    // There is no device to play on.
    () => {},
  );
}

/**
 * A plucked note.
 * @param {number} hertz
 * @param {number} delay In seconds, as is the length.
 * @param {number} length
 * @param {number} slidesTo
 * @returns {Sound}
 */
function tone(hertz, delay, length, slidesTo = hertz) {
  return (audio) => {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle" });
    note.frequency.setValueAtTime(hertz, start);
    note.frequency.exponentialRampToValueAtTime(slidesTo, start + length);
    note.connect(fading(audio, 0.22, start, length));
    note.start(start);
    note.stop(start + length);
  };
}

/** A card's slap, or a blast. @param {number} hertz @param {number} delay @param {number} length @returns {Sound} */
function noise(hertz, delay, length) {
  return (audio) => {
    const start = audio.currentTime + delay;
    const buffer = audio.createBuffer(1, length * audio.sampleRate, audio.sampleRate);
    buffer.getChannelData(0).forEach((_, n, samples) => (samples[n] = Math.random() * 2 - 1));
    const hiss = new AudioBufferSourceNode(audio, { buffer });
    const band = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: 0.7 });
    hiss.connect(band).connect(fading(audio, 1, start, length));
    hiss.start(start);
  };
}

/** @param {AudioContext} audio @param {number} peak @param {number} start @param {number} length */
function fading(audio, peak, start, length) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(peak, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  volume.connect(audio.destination);
  return volume;
}

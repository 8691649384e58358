// The countdown. The server keeps the time and says how much is left, so a wrong clock on this device does no harm.

import { ping } from "./line.js";
import { state, words } from "./page.js";
import { sound } from "./sound.js";
import { announce } from "./voice.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
let endsAt = null;
let warned = false;
let runOut = false;

function inUnits(value, unit) {
  const options = { style: "unit", unit, unitDisplay: "short", numberingSystem: "latn" };
  return new Intl.NumberFormat(document.documentElement.lang, options).format(value);
}

function written(seconds) {
  if (seconds >= 2 * DAY) return inUnits(Math.round(seconds / DAY), "day");
  if (seconds >= HOUR) return inUnits(Math.round(seconds / HOUR), "hour");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  const { clock } = state;
  const faces = document.querySelectorAll("[data-clock]");
  for (const face of faces) face.hidden = !clock;
  if (!clock) return;
  const seconds = Math.max(0, Math.ceil((clock.running ? endsAt - Date.now() : clock.left) / 1000));
  const short = clock.running && seconds <= clock.short;
  for (const face of faces) {
    if (face.textContent !== written(seconds)) face.textContent = written(seconds);
    face.classList.toggle("clock--short", short);
  }
  if (short && state.mine && !warned) {
    sound("hurry");
    announce(words.hurry);
  }
  warned = short && state.mine;
  // A player alone with bots loses on time only once their page is known to be connected.
  if (warned && !seconds && !runOut) ping();
  runOut = !seconds;
}

export function setClock() {
  endsAt = Date.now() + (state.clock?.left ?? 0);
  tick();
}

export function startClock() {
  setClock();
  setInterval(tick, 250);
}

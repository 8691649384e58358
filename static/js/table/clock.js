// The countdown. The server keeps the time and says how much is left. The device's time of day is never read.

import { ping } from "./connection.js";
import { state, words, write } from "./page.js";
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
  for (const face of faces) face.toggleAttribute("hidden", !clock);
  if (!clock) return;
  const seconds = Math.max(0, Math.ceil((clock.running ? endsAt - performance.now() : clock.left) / 1000));
  const short = clock.running && seconds <= clock.short;
  for (const face of faces) {
    write(face, written(seconds));
    face.classList.toggle("clock--short", short);
  }
  if (short && state.mine && !warned) {
    sound("hurry");
    announce(words.hurry);
  }
  warned = short && state.mine;
  // A player alone with bots runs out of time only once their page is known to be connected.
  if (warned && !seconds && !runOut) ping();
  runOut = !seconds;
}

export function setClock() {
  endsAt = performance.now() + (state.clock?.left ?? 0);
  tick();
}

/** Dates come in UTC, and are read in the device's time zone. */
export function writeDates() {
  for (const time of document.querySelectorAll("time[data-utc]")) {
    const options = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", numberingSystem: "latn" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, options);
    delete time.dataset.utc;
  }
}

export function startClock() {
  setClock();
  setInterval(tick, 250);
}

// Beyond the page: the tab's title, and a screen that stays awake through a live match.

import { state, words } from "./page.js";

const title = document.title;
let lock = null;
let film = null;

/** Over plain HTTP there is no wake lock, but a browser keeps the screen on for a playing video. */
function playFilm(wanted) {
  if (!wanted) return film?.pause();
  if (!film) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    if (!canvas.captureStream) return undefined;
    film = Object.assign(document.createElement("video"), { muted: true, playsInline: true, className: "room__film" });
    film.setAttribute("aria-hidden", "true");
    film.srcObject = canvas.captureStream(1);
    setInterval(() => canvas.getContext("2d").clearRect(0, 0, 2, 2), 5000);
    document.body.append(film);
  }
  return film.paused && film.play().catch(() => {});
}

async function stayAwake() {
  const wanted = state.live && !document.hidden;
  if (!navigator.wakeLock) return playFilm(wanted);
  const held = lock;
  if (wanted === Boolean(held)) return undefined;
  lock = wanted ? navigator.wakeLock.request("screen").catch(() => (lock = null)) : null;
  return (await held)?.release();
}

export function signal() {
  document.title = state.mine ? `● ${words.yourTurn} · ${title}` : title;
  stayAwake();
}

document.addEventListener("visibilitychange", stayAwake);

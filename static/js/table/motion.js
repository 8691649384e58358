// Cards travel from where they were to where they go. The page is already in its new state:
// a card is only drawn as if on its way, or a copy flies while it waits unseen, so nothing here can delay or lose a move.

const EASE = "cubic-bezier(0.3, 0.1, 0.2, 1)";
const FLIGHT = { slow: 950, normal: 600, fast: 320 };
const MOST_SLIDING = 24; // A larger hand closes its gaps at once, or an old tablet would stutter.
const still = matchMedia("(prefers-reduced-motion: reduce)");

export const QUICK = 170;
export const flightTime = () => FLIGHT[document.documentElement.dataset.speed] ?? FLIGHT.normal;
export const isShown = (element) => element.getClientRects().length > 0;

/** A new picture of this card, or with no card of a back. */
export function faceOf(code) {
  const face = document.getElementById("card-back").content.firstElementChild.cloneNode(true);
  if (!code) return face;
  face.dataset.card = code;
  face.firstChild.setAttribute("href", face.firstChild.getAttribute("href").replace(/#.*/, `#${code}`));
  return face;
}

/** Where a card is. One inside a meld that has shrunk to a tile is where the tile is. */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  return box.width ? box : (element.closest(".meld, .seat") ?? element).getBoundingClientRect();
}

/** Waits until all flights have been measured, so that the page is not laid out again for each. */
const afterMeasuring = (work) => queueMicrotask(work);

/** A loose copy of a card, above the table. */
export function lift(face, width) {
  const copy = document.createElement("div");
  copy.className = "flying";
  copy.style.setProperty("--card-width", `${width}px`);
  copy.append(face.cloneNode(true));
  document.getElementById("air").append(copy);
  return copy;
}

function over(box, width) {
  const scale = Math.min(box.width, box.height / 1.4) / width;
  const [x, y] = [box.left + (box.width - width) / 2, box.top + (box.height - width * 1.4) / 2];
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** Flies `face` between two boxes. `lands` is the card that it becomes; without one it fades as it arrives. */
export function fly(face, from, to, { lands = null, delay = 0, duration = flightTime(), waits = false } = {}) {
  if (still.matches || document.hidden || !face || !from?.width || !to?.width) return;
  const width = Math.max(Math.min(from.width, from.height / 1.4), Math.min(to.width, to.height / 1.4));
  const stays = lands && isShown(lands);
  const path = [
    { transform: over(from, width), opacity: 1 },
    { opacity: 1, offset: 0.9 },
    { transform: over(to, width), opacity: stays ? 1 : 0 },
  ];
  afterMeasuring(() => {
    const copy = lift(face, width);
    Object.assign(copy.style, { transform: over(from, width), opacity: waits ? 1 : 0 });
    const flight = copy.animate(path, { duration, delay, easing: EASE });
    flight.onfinish = flight.oncancel = () => copy.remove();
    if (stays) lands.animate({ opacity: [0, 0] }, delay + duration);
  });
}

/** Lays a card over the pile for a while. */
export function linger(face, duration) {
  if (still.matches || document.hidden || !face) return;
  const copy = document.createElement("span");
  copy.className = "pile__covered";
  copy.append(face.cloneNode(true));
  document.getElementById("pile").append(copy);
  setTimeout(() => copy.remove(), duration);
}

const ownCards = () => document.querySelectorAll("#table [data-key]:not([hidden])");

/** Where the player's own cards are now, to glide them from after a change. */
export function positions() {
  return new Map(
    Array.from(ownCards(), (card) => [card.dataset.key, { box: boxOf(card.firstElementChild), held: card.matches(".held") }]),
  );
}

export function glide(before) {
  if (still.matches) return;
  const cards = [...ownCards()];
  const slides = [];
  for (const card of cards) {
    const was = before.get(card.dataset.key);
    const crosses = was?.held !== card.matches(".held");
    if (!was?.box.width || (!crosses && cards.length > MOST_SLIDING)) continue;
    const box = boxOf(card.firstElementChild);
    const [x, y] = [was.box.left - box.left, was.box.top - box.top];
    const scale = crosses ? Math.min(was.box.width, was.box.height / 1.4) / box.width : 1;
    if (crosses && !isShown(card)) fly(card.firstElementChild, was.box, box, { duration: QUICK });
    else if (Math.hypot(x, y) > 2) slides.push([card, `translate(${x}px, ${y}px) scale(${scale})`]);
  }
  for (const [card, from] of slides) card.animate({ transform: [from, "none"] }, { duration: QUICK, easing: EASE });
}

export function celebrate(element, delay) {
  if (still.matches || !element) return;
  element.animate({ scale: [1, 1.14, 1] }, { duration: 650, delay });
}

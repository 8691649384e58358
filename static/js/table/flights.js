// Shows the moves that a push brought, one after another, as cards crossing the table.

import { boxOf, celebrate, flightTime, fly, linger } from "./motion.js";

const MOST_SHOWN = 4; // After more moves than this the table has changed too much to follow.
const one = (selector) => document.querySelector(`#table ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#table ${selector}`)];
const back = () => document.getElementById("card-back").content.firstElementChild;

/** What the flights need to know of the table before it changes. */
export function beforeMoves() {
  return {
    top: one(".pile__top [data-card]")?.cloneNode(true),
    canastas: all(".meld--canasta").map((meld) => meld.closest(".melds").id + meld.dataset.rank),
  };
}

/** A card-sized box over a seat's cards. */
function seatBox(seat) {
  const box = (one(`#cards-${seat}`)?.offsetParent ? one(`#cards-${seat}`) : one(".hand-box")).getBoundingClientRect();
  const width = one(".stock").offsetWidth * 0.62;
  return new DOMRect(box.left + (box.width - width) / 2, box.top + (box.height - width * 1.4) / 2, width, width * 1.4);
}

function flyToMelds(move, from, delay) {
  const laid = Object.entries(move.melds ?? {}).flatMap(([rank, cards]) => cards.map((card) => [rank, card]));
  const landed = new Set();
  laid.forEach(([rank, card], index) => {
    const copies = all(`#melds-${move.seat % 2} [data-rank="${rank}"] [data-card="${card}"]`);
    const lands = copies.findLast((copy) => !landed.has(copy));
    landed.add(lands);
    if (lands) fly(lands, from, boxOf(lands), { lands, delay: delay + Math.min(index * 70, 500) });
  });
}

function flyIn(move, from, count, delay, isOwn) {
  const fresh = isOwn ? all(".held--new:not([hidden]) [data-card]") : [];
  fresh.forEach((lands, index) => fly(lands, from, boxOf(lands), { lands, delay: delay + Math.min(index * 40, 500) }));
  for (let index = 0; !isOwn && index < Math.min(count, 6); index += 1) {
    fly(back(), from, seatBox(move.seat), { delay: delay + index * 70 });
  }
}

function flyMove(move, before, delay, { own, placed }) {
  const [stock, pile] = [boxOf(one(".stock")), boxOf(one(".pile"))];
  const isOwn = move.seat === own;
  const inPlace = isOwn && placed;
  if (move.type === "draw") flyIn(move, stock, move.count, delay, isOwn);
  if (!inPlace) flyToMelds(move, seatBox(move.seat), delay);
  if (move.type === "take") {
    const lands = all(`#melds-${move.seat % 2} [data-card="${move.top}"]`).at(-1);
    if (lands && !inPlace) fly(lands, pile, boxOf(lands), { lands, delay, waits: true });
    flyIn(move, pile, move.count, delay + 150, isOwn);
  }
  if (move.type === "discard" && !inPlace) {
    const lands = one(`.pile__top [data-card="${move.card}"]`);
    if (lands) linger(before.top, delay + flightTime());
    fly(lands, seatBox(move.seat), pile, { lands, delay });
  }
  for (const three of move.red_threes ?? []) {
    const lands = all(`#threes-${move.seat % 2} [data-card="${three}"]`).at(-1);
    if (lands) fly(lands, move.type === "draw" ? stock : pile, boxOf(lands), { lands, delay });
  }
}

/** `own` is the viewer's seat, and `placed` says that they put their cards there themselves. Returns new canastas. */
export function showMoves(moves, before, viewer = {}) {
  if (!moves.length || moves.length > MOST_SHOWN) return [];
  moves.forEach((move, index) => flyMove(move, before, index * flightTime() * 0.8, viewer));
  const made = all(".meld--canasta").filter(
    (meld) => !before.canastas.includes(meld.closest(".melds").id + meld.dataset.rank),
  );
  for (const meld of made) celebrate(meld, flightTime());
  return made;
}

export function showDeal() {
  const stock = boxOf(one(".stock"));
  all(".held [data-card]").forEach((lands, index) => fly(lands, stock, boxOf(lands), { lands, delay: index * 45 }));
}

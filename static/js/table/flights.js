// Shows the moves that a push brought, one after another, as cards crossing the table.

import { boxOf, faceOf, flightTime, fly, isShown, linger } from "./motion.js";

const MOST_SHOWN = 4; // After more moves than this the table has changed too much to follow.
const MOST_FLYING = 8; // Of one move's cards.
const one = (selector) => document.querySelector(`#table ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#table ${selector}`)];

const delayOf = (index) => index * flightTime() * 0.8;

export const topCard = () => one(".pile__top [data-card]")?.dataset.card;

/** A card-sized box over a seat's cards. */
function seatBox(seat) {
  const box = [one(`#cards-${seat}`), one(".hand-box"), one(".near")].find((each) => each && isShown(each)).getBoundingClientRect();
  const width = one(".stock").offsetWidth * 0.62;
  return new DOMRect(box.left + (box.width - width) / 2, box.top + (box.height - width * 1.4) / 2, width, width * 1.4);
}

/** Flies cards, given with their ranks, to a side's melds. One that lands on a canasta or a book fades into it. */
function flyToMelds(side, laid, from, options) {
  const landed = new Set();
  laid.slice(0, MOST_FLYING).forEach(([rank, card], index) => {
    const meld = one(`.meld#meld-${side}-${rank}`) ?? all(`#books-${side} [data-rank="${rank}"]`).at(-1);
    const lands = [...(meld?.querySelectorAll(`[data-card="${card}"]`) ?? [])].findLast((copy) => !landed.has(copy));
    landed.add(lands);
    if (meld) fly(faceOf(card), from, boxOf(lands ?? meld), { ...options, lands, delay: options.delay + index * 70 });
  });
}

function flyIn(move, from, delay, isOwn) {
  const fresh = isOwn ? all(".held--new:not([hidden]) [data-card]").slice(0, MOST_FLYING) : [];
  fresh.forEach((lands, index) => fly(lands, from, boxOf(lands), { lands, delay: delay + index * 40 }));
  for (let index = 0; !isOwn && index < Math.min(move.count, MOST_FLYING); index += 1) {
    fly(faceOf(), from, seatBox(move.seat), { delay: delay + index * 70 });
  }
}

function flyMove(move, delay, { own, placed }) {
  const [stock, pile] = [boxOf(one(".stock")), boxOf(one(".pile"))];
  const isOwn = move.seat === own;
  const inPlace = isOwn && placed;
  const laid = Object.entries(move.melds ?? {}).flatMap(([rank, cards]) => cards.map((card) => [rank, card]));
  if (move.type === "draw") flyIn(move, stock, delay, isOwn);
  if (!inPlace) flyToMelds(move.side, laid, seatBox(move.seat), { delay });
  if (move.type === "take") {
    if (!inPlace) flyToMelds(move.side, [[move.top[0], move.top]], pile, { delay, waits: true });
    flyIn(move, pile, delay + 150, isOwn);
  }
  if (move.type === "discard" && !inPlace) {
    const lands = one(`.pile__top [data-card="${move.card}"]`);
    fly(lands, seatBox(move.seat), pile, { lands, delay });
  }
  for (const three of [...(move.red_threes ?? []), ...(move.black_threes ?? [])]) {
    fly(faceOf(three), move.type === "take" ? pile : stock, boxOf(one(`#threes-${move.side}`)), { delay });
  }
}

/** `viewer.own` is the viewer's seat, and `viewer.placed` says that they put their cards there themselves. */
export function showMoves(moves, viewer = {}) {
  if (moves.length > MOST_SHOWN) return;
  moves.forEach((move, index) => flyMove(move, delayOf(index), viewer));
}

/** Keeps the pile's old top card in view until the new one has landed on it. */
export function coverPile(moves, topBefore, { own, placed } = {}) {
  const index = moves.findLastIndex((move) => move.type === "discard" && move.card === topCard() && !(placed && move.seat === own));
  if (index >= 0 && topBefore && moves.length <= MOST_SHOWN) linger(faceOf(topBefore), delayOf(index) + flightTime());
}

export function showDeal() {
  const stock = boxOf(one(".stock"));
  all(".held [data-card]").forEach((lands, index) => fly(lands, stock, boxOf(lands), { lands, delay: index * 45 }));
}

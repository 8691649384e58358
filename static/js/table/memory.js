// What this browser keeps of a match through a reload: the hand's order, its waiting cards, and the last sheet read.

import { dropTop, holding, matching, putDown } from "./holding.js";
import { room, state } from "./page.js";

const keyOf = (what) => `canasta:${what}:${room.dataset.match}:${state.seat}`;

export function recall(what) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(what)));
  } catch {
    return null;
  }
}

export function remember(what, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(what));
    else localStorage.setItem(keyOf(what), JSON.stringify(value));
  } catch {
    // With storage off, a reload starts afresh.
  }
}

function holdingToKeep() {
  const { arranged, top } = holding;
  const cards = holding.cards.map(({ code, waits, suggested }) => ({ code, waits, suggested }));
  const worthKeeping = arranged || top || cards.some((card) => card.waits);
  return worthKeeping ? { hand: state.hand, arranged, cards, topAt: top && state.version } : null;
}

/** Cards that have left the hand since are passed over, and those that have come stand at its end. */
function restoreHolding() {
  const kept = recall("holding");
  if (kept?.hand !== state.hand) return;
  const known = [];
  for (const { code, waits, suggested } of kept.cards) {
    const found = matching(holding.cards.filter((card) => !known.includes(card)), [code]);
    known.push(...found);
    if (waits) putDown(found, () => waits, suggested);
  }
  holding.arranged = kept.arranged;
  if (kept.arranged) holding.cards = [...known, ...holding.cards.filter((card) => !known.includes(card))];
  holding.top = kept.topAt === state.version;
  if (!holding.top) dropTop();
}

/** A page is always hidden before it is reloaded or closed. Safari does not always say so, and gives `pagehide`. */
export function keepHolding() {
  restoreHolding();
  let saved = JSON.stringify(holdingToKeep());
  const save = () => {
    const kept = holdingToKeep();
    if (saved !== JSON.stringify(kept)) remember("holding", kept); // An idle tab leaves another's alone.
    saved = JSON.stringify(kept);
  };
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

// A table that is looked at and not played: fits its cards, and shows a step forward as a move.

import { keepFitted } from "./fit.js";
import { coverPile, showMoves, topCard } from "./flights.js";

const current = () => document.getElementById("table");
const positionOf = (table) => JSON.parse(table.dataset.position);
let table = current();
let top = topCard();

function redrawn() {
  if (table === current()) return;
  const [was, now] = [positionOf(table), positionOf(current())];
  if (now.hand === was.hand && now.moves === was.moves + 1) {
    coverPile([now.last], top);
    showMoves([now.last]);
  }
  [table, top] = [current(), topCard()];
}

for (const stage of document.querySelectorAll(".room__stage")) {
  new MutationObserver(() => {
    keepFitted();
    redrawn();
  }).observe(stage, { childList: true });
}
keepFitted();

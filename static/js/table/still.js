// A table that is looked at and not played: fits its cards, and shows a step forward as a move.

import { fit, keepFitted } from "./fit.js";
import { beforeMoves, showMoves } from "./flights.js";

const shown = () => JSON.parse(document.getElementById("table").dataset.moment);
let table = document.getElementById("table");
let moment = shown();
let before = beforeMoves();

new MutationObserver(() => {
  if (table === document.getElementById("table")) return;
  const now = shown();
  fit();
  if (now.hand === moment.hand && now.moves === moment.moves + 1) showMoves([now.last], before);
  [table, moment, before] = [document.getElementById("table"), now, beforeMoves()];
}).observe(document.querySelector(".room__stage"), { childList: true, subtree: true });

keepFitted();

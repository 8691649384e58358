// The keyboard: arrows walk the hand and our melds, and a letter does each thing that a turn needs.

import { cardOf, picked, unpick } from "./holding.js";
import { byId, state } from "./page.js";
import { change, ourMelds } from "./paint.js";
import { dismiss, dismissHint } from "./prompts.js";
import * as turn from "./turn.js";
import { readTable } from "./voice.js";

const heldCards = () => [...document.querySelectorAll(".held:not([hidden])")];
const focusedCard = () => cardOf(document.activeElement.closest(".held"));
/** A letter acts on the picked cards, or with none on the card that has the focus. */
const meant = () => (picked().length ? picked() : [focusedCard()].filter(Boolean));

function meld() {
  const cards = meant();
  if (turn.stage(cards)) return;
  change(() => cards.forEach((card) => (card.picked = true)));
  document.querySelector("#ours .meld.is-lit")?.focus();
}

const FOR_PLAYERS = {
  a: () => focusedCard() && turn.pickAlike(focusedCard()),
  d: turn.draw,
  g: turn.goOut,
  h: () => heldCards()[0]?.focus(),
  l: turn.lay,
  m: meld,
  s: turn.sort,
  t: turn.reachForPile,
  u: turn.undo,
  x: () => turn.discard(meant()),
};
const FOR_ALL = { r: readTable, k: () => byId("keys").showModal() };

function walk(key) {
  const here = document.activeElement;
  const onMeld = here.matches("#ours .meld");
  if (!onMeld && !here.matches(".held")) return heldCards()[0];
  const row = onMeld ? ourMelds() : heldCards();
  const at = row.indexOf(here);
  return {
    ArrowLeft: row.at(at - 1),
    ArrowRight: row[(at + 1) % row.length],
    ArrowUp: onMeld ? here : (document.querySelector("#ours .meld.is-lit") ?? ourMelds()[0]),
    ArrowDown: onMeld ? heldCards()[0] : here,
    Home: row[0],
    End: row.at(-1),
  }[key];
}

/** On a keyboard with no Latin letters, a key counts by where it lies. */
function letterOf(event) {
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.match(/^Key(.)$/)?.[1].toLowerCase();
}

function press(event) {
  const elsewhere = event.target.closest("input, textarea, select, dialog, .room__beside");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = FOR_ALL[event.key === "?" ? "k" : letterOf(event)] ?? (state.seat !== null && FOR_PLAYERS[letterOf(event)]);
  if (event.key === "Escape") {
    if (!dismiss() && !dismissHint() && state.seat !== null) change(unpick);
  } else if (/^(Arrow|Home$|End$)/.test(event.key)) {
    walk(event.key)?.focus();
  } else if ((event.key === "Enter" || event.key === " ") && event.target.matches(".meld")) {
    event.target.click();
  } else if (action) {
    if (!event.repeat) action();
  } else {
    return;
  }
  event.preventDefault();
}

export function listenToKeys() {
  document.addEventListener("keydown", press);
  // The hand is one stop for Tab, which comes back to the card that it left.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".held")) for (const card of heldCards()) card.tabIndex = card === target ? 0 : -1;
  });
}

// The keyboard: arrows walk the hand and our melds, and a letter does each thing that a turn needs.

import { shownCards } from "./hand.js";
import { cardOf, holding, picked, unpick } from "./holding.js";
import { ourMelds } from "./melds.js";
import { byId, mark, state } from "./page.js";
import { change } from "./paint.js";
import { openPanel } from "./panels.js";
import { dismiss, dismissHint } from "./prompts.js";
import { raiseShield } from "./shield.js";
import * as staging from "./staging.js";
import * as turn from "./turn.js";
import { readTable } from "./voice.js";

const focusedCard = () => cardOf(document.activeElement.closest(".held"));
/** A letter acts on the picked cards, or with none on the card that has the focus. */
const meant = () => (picked().length ? picked() : [focusedCard()].filter(Boolean));

function meld() {
  staging.stage(meant());
  if (picked().length && !byId("question").childElementCount) document.querySelector("#ours .meld.is-lit")?.focus();
}

const MOVES = {
  d: turn.draw,
  g: turn.goOut,
  l: turn.lay,
  o: () => holding.top && state.take.topOnly && turn.take(true),
  t: turn.reachForPile,
  x: () => turn.discard(meant()),
};
const FOR_PLAYERS = {
  ...MOVES,
  a: () => focusedCard() && staging.pickAlike(focusedCard()),
  h: () => shownCards()[0]?.focus(),
  m: meld,
  s: staging.sort,
  u: staging.undo,
};
const FOR_ALL = { r: readTable, k: () => openPanel("keys") };

function neighbour(key) {
  const here = document.activeElement;
  const onMeld = here.matches("#ours .meld");
  if (!onMeld && !here.matches(".held")) return shownCards()[0];
  const row = onMeld ? ourMelds() : shownCards();
  const at = row.indexOf(here);
  return {
    ArrowLeft: row.at(at - 1),
    ArrowRight: row[(at + 1) % row.length],
    ArrowUp: onMeld ? here : (document.querySelector("#ours .meld.is-lit") ?? ourMelds()[0]),
    ArrowDown: onMeld ? shownCards()[0] : here,
    Home: row[0],
    End: row.at(-1),
  }[key];
}

/** With Shift, the card goes where the focus would have. */
function walk({ key, shiftKey }) {
  const next = neighbour(key);
  if (shiftKey && focusedCard()) staging.rearrange([focusedCard()], cardOf(next));
  else next?.focus();
}

function cancel() {
  if (dismiss() || dismissHint() || state.seat === null) return;
  if (picked().length) change(unpick);
  else staging.returnTop();
}

/** On a keyboard with no Latin letters, a key counts by where it lies. */
function letterOf(event) {
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.match(/^Key(.)$/)?.[1].toLowerCase();
}

function press(event) {
  const elsewhere = event.target.closest("input, textarea, select, dialog, .room__beside");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const letter = event.key === "?" ? "k" : letterOf(event);
  const action = FOR_ALL[letter] ?? (state.seat !== null && FOR_PLAYERS[letter]);
  if (event.key === "Escape") {
    cancel();
  } else if (/^(Arrow|Home$|End$)/.test(event.key) && !event.target.closest("#log")) {
    walk(event);
  } else if ((event.key === "Enter" || event.key === " ") && event.target.matches(".meld")) {
    event.target.click();
  } else if (action) {
    if (letter in MOVES) raiseShield(event);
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
    if (target.matches(".held")) for (const card of shownCards()) mark(card, "tabindex", card === target ? "0" : "-1");
  });
}

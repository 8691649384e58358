// Draws the hand. A very large one gathers each rank into a counted stack, for which one of its cards stands.

import { holding, inHand } from "./holding.js";
import { byId, fill, mark, words, write } from "./page.js";

const GATHERED_FROM = 40;

export const isGathered = () => holding.cards.length >= GATHERED_FROM;
export const shownCards = () => [...document.querySelectorAll("#hand > .held:not([hidden])")];

/** The cards for which this one stands, in the order in which taps pick them: those of a hint first. */
export function stackOf(card) {
  if (!isGathered()) return [card];
  return inHand()
    .filter((other) => other.stack === card.stack)
    .sort((a, b) => Boolean(b.shown) - Boolean(a.shown));
}

function paintCount(card, stack, picked) {
  const { element } = card;
  write(element.querySelector(".held__count"), picked ? `${picked}/${stack.length}` : `×${stack.length}`);
  const counts = { rank: words.stacks[card.stack], count: stack.length, picked };
  mark(element, "aria-label", fill(words.stack, counts));
}

function paintCard(card, stack) {
  const { element } = card;
  const stands = stack[0] === card;
  const picked = stack.filter((each) => each.picked).length;
  mark(element, "hidden", stands ? null : "");
  mark(element, "aria-pressed", String(picked > 0));
  element.classList.toggle("is-carried", Boolean(card.carried));
  element.classList.toggle("is-shown", Boolean(card.shown));
  element.classList.toggle("held--some-new", stack.some((each) => each.element.classList.contains("held--new")));
  if (isGathered() && stands) paintCount(card, stack, picked);
  else mark(element, "aria-label", null);
}

export function paintHand() {
  const hand = byId("hand");
  const elements = holding.cards.map((card) => card.element);
  for (const element of [...hand.children]) if (!elements.includes(element)) element.remove();
  elements.forEach((element, index) => hand.children[index] === element || hand.insertBefore(element, hand.children[index]));
  const stacks = new Map();
  for (const card of holding.cards) {
    const name = isGathered() ? card.stack : card;
    if (!stacks.has(name)) stacks.set(name, stackOf(card));
    paintCard(card, card.waits || card.thrown ? [] : stacks.get(name));
  }
  hand.classList.toggle("hand--gathered", isGathered());
  byId("table").classList.toggle("table--gathered", isGathered());
  const shown = shownCards();
  const stop = shown.find((element) => element === document.activeElement) ?? shown[0];
  for (const element of elements) mark(element, "tabindex", element === stop ? "0" : "-1");
}

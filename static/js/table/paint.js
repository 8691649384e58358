// Draws what the player is doing over the table that the server drew. Painting twice changes nothing.

import { fit, refit } from "./fit.js";
import { isGathered, paintHand, stackOf } from "./hand.js";
import { holding, picked, waiting } from "./holding.js";
import { copyOf, hasRoom, meldOf, ourMelds, paintOurMelds } from "./melds.js";
import { glide, isShown, positions } from "./motion.js";
import { byId, fill, mark, room, state, words, write } from "./page.js";
import { markShown, paintPointers } from "./pointing.js";

function waitingAtTable() {
  const cards = waiting();
  const top = holding.top && document.querySelector(".pile__top");
  if (top) cards.unshift({ key: "top", waits: top.dataset.joins, element: top, points: Number(top.dataset.points) });
  return cards;
}

function paintPile() {
  const thrown = holding.cards.find((card) => card.thrown);
  const shown = document.querySelector(".pile__thrown");
  if (!thrown) shown?.remove();
  else if (!shown) byId("pile").append(copyOf(thrown.element, thrown.key, "pile__thrown"));
  byId("pile").classList.toggle("pile--lifted", holding.top);
}

/** Lights the places where the cards in the player's fingers may go, or else where a turn may start. */
function paintPlaces() {
  const carried = holding.cards.filter((card) => card.carried);
  const cards = carried.length ? carried : picked();
  const ranks = [...new Set(cards.filter((card) => !card.wild).map((card) => card.joins))];
  const meldable = ranks.length > 0 && ranks.every((rank) => state.places.ranks.includes(rank));
  const drawing = state.mine && state.phase === "draw" && !holding.top;
  for (const meld of ourMelds()) {
    const { rank } = meld.dataset;
    const fits = ranks.length ? ranks.includes(rank) && !meld.matches(".meld--dead") : cards.length > 0;
    meld.classList.toggle("is-lit", fits && hasRoom(rank, cards));
  }
  const startsWild = cards.length > 0 && !ranks.length && state.places.startsWild && !meldOf(state.places.startsWild);
  const starts = startsWild || (meldable && ranks.some((rank) => !meldOf(rank)));
  byId("ours").classList.toggle("is-lit", Boolean(starts) || room.dataset.carrying === "pile");
  byId("stock").classList.toggle("is-lit", Boolean(drawing && state.canDraw));
  const discards = state.mine && state.phase === "play" && cards.length === 1 && !state.keeps.includes(cards[0].code);
  byId("pile").classList.toggle("is-lit", Boolean(discards || (drawing && state.take?.legal && !cards.length)));
}

/** In a gathered hand, the cards that are left in the stacks from which some are picked. */
export const restOfStacks = () => (isGathered() ? picked().flatMap(stackOf).filter((card) => !card.picked) : []);

function paintButtons(cards) {
  const counted = cards.filter((card) => card.key !== "top" || state.take?.topCounts);
  const points = counted.reduce((sum, card) => sum + card.points, 0);
  const tally = byId("tally");
  const text = cards.length ? fill(state.minimum ? words.tally : words.points, { points, minimum: state.minimum }) : "";
  write(tally, text);
  tally.classList.toggle("is-short", points < state.minimum);
  byId("ours").classList.toggle("side--waiting", cards.length > 0);
  byId("pick-all").toggleAttribute("hidden", holding.top || !restOfStacks().length);
  byId("lay").toggleAttribute("hidden", !cards.length || holding.top);
  mark(byId("lay"), "aria-disabled", String(!(state.mine && state.phase === "play")));
  byId("take").toggleAttribute("hidden", !holding.top);
  byId("take-top").toggleAttribute("hidden", !(holding.top && state.take?.topOnly));
  mark(byId("undo"), "aria-disabled", String(!cards.length && !picked().length));
  byId("go-out").classList.toggle("is-lit", state.goOut.length > 0);
  byId("hint-button")?.setAttribute("aria-disabled", !state.mine);
}

/** On a small screen the rest of the table makes room for a prompt. */
function markPrompts() {
  const [{ classList }, prompts] = [byId("table"), byId("prompts")];
  classList.toggle("table--prompting", Boolean(prompts.querySelector(".prompt:not(:empty, [hidden])")));
  classList.toggle("table--asking", Boolean(prompts.querySelector('[role="alertdialog"]')));
}

export function watchPrompts() {
  new MutationObserver(markPrompts).observe(byId("prompts"), { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

export function paint() {
  if (state.seat !== null) {
    markShown();
    const cards = waitingAtTable();
    paintHand();
    paintOurMelds(cards);
    paintPile();
    paintPlaces();
    paintButtons(cards);
    paintPointers();
  }
  markPrompts();
  fit();
}

/** Makes a change, shows it at once, and lets the cards glide. `from` holds the boxes of cards just dropped. */
export function change(action = () => {}, from = new Map()) {
  const before = new Map([...positions(), ...from]);
  if (!before.has("top")) before.set("top", { box: byId("pile").getBoundingClientRect(), held: true });
  const focused = document.activeElement;
  action();
  paint();
  refit();
  keepFocus(focused);
  glide(before);
}

/** Focus that stood on something now gone moves to its successor, or to the nearest card of the hand. */
export function keepFocus(was, index = holding.cards.findIndex((card) => card.element === was)) {
  if (!was || was === document.body) return;
  if (document.activeElement !== was && document.activeElement !== document.body) return;
  const near = holding.cards.map((card, at) => [Math.abs(at - index - 0.1), card.element]).sort((a, b) => a[0] - b[0]);
  const successors = [
    was,
    was.id && byId(was.id),
    document.querySelector("dialog[open] .sheet__close"),
    holding.cards.find((card) => card.key === was.dataset.key)?.element,
    was.dataset.rank && meldOf(was.dataset.rank),
    ...near.map(([, element]) => element),
  ];
  successors.find((element) => element?.isConnected && isShown(element))?.focus({ preventScroll: true });
}

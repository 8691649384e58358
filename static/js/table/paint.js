// Draws what the player is doing over the table that the server drew. Painting twice changes nothing.

import { fit } from "./fit.js";
import { holding, picked, waiting } from "./holding.js";
import { glide, positions } from "./motion.js";
import { byId, fill, nameOf, preferences, room, state, words } from "./page.js";

export const ourMelds = () => [...document.querySelectorAll("#ours .meld")];
export const meldOf = (rank) => ourMelds().find((meld) => meld.dataset.rank === rank);
const topCard = () => document.querySelector(".pile__top");

function paintHand() {
  const cards = [...holding.cards];
  if (preferences.sortOrder === "descending") cards.reverse();
  const hand = byId("hand");
  cards.forEach((card, index) => {
    const { element } = card;
    if (hand.children[index] !== element) hand.insertBefore(element, hand.children[index]);
    element.hidden = Boolean(card.waits || card.thrown);
    element.setAttribute("aria-pressed", Boolean(card.picked));
    element.classList.toggle("is-carried", Boolean(card.carried));
  });
  const shown = cards.map((card) => card.element).filter((element) => !element.hidden);
  const stop = shown.find((element) => element === document.activeElement) ?? shown[0];
  for (const { element } of cards) element.tabIndex = element === stop ? 0 : -1;
}

function copyOf(source, key, className) {
  const copy = document.createElement("span");
  copy.className = className;
  copy.dataset.key = key;
  copy.append(source.querySelector("[data-card]").cloneNode(true));
  return copy;
}

function newMeld(rank) {
  const meld = byId("new-meld").content.firstElementChild.cloneNode(true);
  const ranks = words.ranks.map(([each]) => each);
  const [, index, name] = words.ranks[ranks.indexOf(rank)];
  Object.assign(meld.dataset, { rank, label: name });
  meld.querySelector(".meld__rank").textContent = index;
  const next = ourMelds().find((other) => ranks.indexOf(other.dataset.rank) > ranks.indexOf(rank));
  document.querySelector("#ours .melds").insertBefore(meld, next ?? null);
  return meld;
}

function waitingAtTable() {
  const cards = waiting();
  const top = holding.top && topCard();
  if (top) cards.unshift({ key: "top", waits: top.dataset.joins, element: top, points: Number(top.dataset.points) });
  return cards;
}

function countWilds(meld, wilds) {
  meld.querySelector(".meld__count").hidden = !wilds;
  meld.querySelector(".meld__wilds > b").textContent = wilds;
}

function paintMelds(cards) {
  for (const card of cards) if (!meldOf(card.waits)) newMeld(card.waits);
  for (const meld of ourMelds()) {
    const here = cards.filter((card) => card.waits === meld.dataset.rank);
    if (!here.length && meld.matches(".meld--new")) meld.remove();
    const old = new Map(Array.from(meld.querySelectorAll(".waiting"), (copy) => [copy.dataset.key, copy]));
    for (const [key, copy] of old) if (!here.some((card) => card.key === key)) copy.remove();
    for (const card of here) {
      const copy = old.get(card.key) ?? copyOf(card.element, card.key, "meld__card waiting");
      copy.classList.toggle("is-carried", Boolean(card.carried));
      if (!copy.isConnected) meld.querySelector(".meld__cards").append(copy);
    }
    meld.classList.toggle("meld--waiting", here.length > 0);
    meld.querySelector(".meld__more").textContent = here.length ? `+${here.length}` : "";
    if (meld.matches(".meld--new")) countWilds(meld, here.filter((card) => card.wild).length);
    meld.dataset.label ??= meld.getAttribute("aria-label");
    const names = here.map((card) => nameOf(card.element)).join(", ");
    meld.setAttribute("aria-label", [meld.dataset.label, names && fill(words.waiting, { cards: names })].join(" ").trim());
    meld.setAttribute("role", "button");
    meld.dataset.place = "meld";
    meld.tabIndex = meld === ourMelds()[0] ? 0 : -1;
  }
}

function paintPile() {
  const thrown = holding.cards.find((card) => card.thrown);
  const shown = document.querySelector(".pile__thrown");
  if (!thrown) shown?.remove();
  else if (!shown) byId("pile").append(copyOf(thrown.element, thrown.key, "pile__thrown"));
  byId("pile").classList.toggle("pile--lifted", holding.top);
}

export function hasRoom(rank, cards) {
  const wilds = cards.filter((card) => card.wild && card.waits !== rank);
  const there = waiting().filter((card) => card.wild && card.waits === rank);
  const gaps = [...state.places.wildRoom].filter((each) => each === rank);
  return !wilds.length || wilds.length + there.length <= gaps.length;
}

/** Lights the places where the cards in the player's fingers may go, or else where a turn may start. */
function paintPlaces() {
  const carried = holding.cards.filter((card) => card.carried);
  const cards = carried.length ? carried : picked();
  const ranks = [...new Set(cards.filter((card) => !card.wild).map((card) => card.joins))];
  const meldable = ranks.length > 0 && ranks.every((rank) => state.places.ranks.includes(rank));
  const drawing = state.mine && state.phase === "draw";
  for (const meld of ourMelds()) {
    const { rank } = meld.dataset;
    const lit = cards.length > 0 && (ranks.length ? ranks.includes(rank) : true) && hasRoom(rank, cards);
    meld.classList.toggle("is-lit", lit);
  }
  const starts = meldable && ranks.some((rank) => !meldOf(rank));
  byId("ours").classList.toggle("is-lit", starts || room.dataset.carrying === "pile");
  byId("stock").classList.toggle("is-lit", drawing && state.canDraw && !holding.top);
  const discards = state.mine && state.phase === "play" && cards.length === 1;
  byId("pile").classList.toggle("is-lit", discards || (drawing && state.take?.legal && !holding.top));
}

function paintButtons(cards) {
  const points = cards.reduce((sum, card) => sum + card.points, 0);
  const tally = byId("tally");
  const text = cards.length ? fill(state.minimum ? words.tally : words.points, { points, minimum: state.minimum }) : "";
  if (tally.textContent !== text) tally.textContent = text;
  tally.classList.toggle("is-short", points < state.minimum);
  byId("ours").classList.toggle("side--waiting", cards.length > 0);
  byId("lay").hidden = !cards.length || holding.top;
  byId("lay").setAttribute("aria-disabled", !(state.mine && state.phase === "play"));
  byId("take").hidden = !holding.top;
  if (byId("take-top")) byId("take-top").hidden = !holding.top;
  byId("undo").setAttribute("aria-disabled", !cards.length && !picked().length);
  byId("go-out").classList.toggle("is-lit", state.goOut.length > 0);
  byId("hint-button")?.setAttribute("aria-disabled", !state.mine);
}

/** A lesson or a hint may point at cards and places. */
export function paintPointers() {
  const asked = (name) =>
    Array.from(document.querySelectorAll(`[data-${name}]`), (by) => by.getAttribute(`data-${name}`).split(" ")).flat();
  const codes = asked("show-cards");
  for (const card of holding.cards) {
    const index = codes.indexOf(card.code);
    if (index >= 0) codes.splice(index, 1);
    card.element.classList.toggle("is-shown", index >= 0);
  }
  const places = asked("show-place");
  for (const id of ["stock", "pile", "ours", "go-out"]) byId(id)?.classList.toggle("is-shown", places.includes(id));
}

export function paint() {
  if (state.seat !== null) {
    const cards = waitingAtTable();
    paintHand();
    paintMelds(cards);
    paintPile();
    paintPlaces();
    paintButtons(cards);
    paintPointers();
  }
  fit();
}

/** Makes a change, shows it at once, and lets the cards glide. `from` holds the boxes of cards just dropped. */
export function change(action, from = new Map()) {
  const before = new Map([...positions(), ...from]);
  if (!before.has("top")) before.set("top", { box: byId("pile").getBoundingClientRect(), held: true });
  const focused = document.activeElement;
  action();
  paint();
  keepFocus(focused);
  glide(before);
}

/** Focus that stood on something now gone moves to its successor, or to the nearest card of the hand. */
export function keepFocus(was, index = holding.cards.findIndex((card) => card.element === was)) {
  if (!was || was === document.body) return;
  const shown = (element) => element?.isConnected && element.getClientRects().length > 0;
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
  successors.find(shown)?.focus({ preventScroll: true });
}

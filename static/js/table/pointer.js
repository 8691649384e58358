// Dragging and tapping, by mouse, finger or pen. The table holds the pointer, not the card,
// so a push may redraw the card in the middle of a drag.

import { shownCards } from "./hand.js";
import { cardOf, holding, picked, waiting } from "./holding.js";
import { boxOf, faceOf, lift } from "./motion.js";
import { byId, room, state, words } from "./page.js";
import { change, paint } from "./paint.js";
import { remark } from "./prompts.js";
import { raiseShield } from "./shield.js";
import * as staging from "./staging.js";
import { listenToTaps, markAnswered, SHORT } from "./taps.js";
import * as turn from "./turn.js";

const SLACK = { mouse: 5, pen: 8, touch: 10 }; // A press that wanders less than this has not begun a drag.
const REACH = 28; // A drop this near the pile is on it.

let press = null;

/** A tap, a click, Enter or a screen reader's double tap on a card or a place. */
function activate(target, card = cardOf(target.closest("[data-key]"))) {
  const meld = target.closest(".meld[data-place]");
  if (target.closest(".held")) return card && staging.pick(card);
  if (target.closest("#stock")) return turn.draw();
  if (target.closest("#pile")) return turn.touchPile();
  if (!meld && !target.closest("#ours")) return undefined;
  if (picked().length) return staging.stage(picked(), meld?.dataset.rank);
  const here = waiting().filter((each) => each.waits === meld?.dataset.rank);
  if (target.closest('[data-key="top"]') || (!here.length && meld?.querySelector('[data-key="top"]'))) {
    return staging.returnTop();
  }
  if (here.length) return staging.unstage(card ? [card] : here);
  if (meld && state.take?.legal && state.take.rank === meld.dataset.rank) return turn.liftTop();
  return target.closest("#place") ? remark(words.pickFirst) : undefined;
}

function placeAt(x, y) {
  const pile = byId("pile").getBoundingClientRect();
  const under = document.elementsFromPoint(x, y).map((element) => element.closest("[data-place]"));
  const place = under.find(Boolean);
  const nearPile = x > pile.left - REACH && x < pile.right + REACH && y > pile.top - REACH && y < pile.bottom + REACH;
  return place ?? (nearPile ? byId("pile") : null);
}

/** The card of the hand that is under this point, or nearest to it. */
function heldAt(x, y) {
  const distance = (element) => {
    const box = element.getBoundingClientRect();
    return Math.hypot(x - (box.left + box.width / 2), y - (box.top + box.height / 2));
  };
  return document.elementFromPoint(x, y)?.closest(".held") ?? shownCards().sort((a, b) => distance(a) - distance(b))[0];
}

function startDrag() {
  const { card, source } = press;
  press.cards = card ? (card.picked ? picked() : [card]) : [];
  const faces = card
    ? press.cards.map((each) => each.element.querySelector("[data-card]"))
    : [source === "pile" ? document.querySelector(".pile__top [data-card]") : faceOf()];
  const width = Math.max(press.box.width, 56);
  press.ghosts = faces.filter(Boolean).map((face) => lift(face, width));
  for (const ghost of press.ghosts) ghost.classList.add("flying--carried");
  for (const each of press.cards) each.carried = true;
  room.dataset.carrying = source;
  paint();
}

function move(event) {
  if (event.pointerId !== press?.id) return;
  const [x, y] = [event.clientX - press.x, event.clientY - press.y];
  if (!press.ghosts && Math.hypot(x, y) < (SLACK[event.pointerType] ?? SLACK.touch)) return;
  if (!press.ghosts) startDrag();
  press.far ||= Math.hypot(x, y) >= SHORT * 2;
  press.ghosts.forEach((ghost, index) => {
    const fan = index - (press.ghosts.length - 1) / 2;
    const left = press.box.left + x + fan * Math.min(press.box.width * 0.32, 160 / press.ghosts.length);
    ghost.style.transform = `translate(${left}px, ${press.box.top + y}px) rotate(${Math.min(fan, 4) * 4 + 2}deg)`;
  });
  const place = placeAt(event.clientX, event.clientY);
  const arranging = place?.dataset.place === "hand" && press.card && !press.card.waits;
  hover(arranging ? heldAt(event.clientX, event.clientY) : place);
}

function hover(place) {
  document.querySelector(".is-under")?.classList.remove("is-under");
  place?.classList.add("is-under");
}

/** Ends the press, and returns it with the boxes from which its cards should glide. */
function letGo() {
  const ended = press;
  const { cards = [], ghosts = [] } = ended;
  const keys = ended.card ? cards.map((card) => card.key) : ["top"];
  ended.from = new Map(ghosts.map((ghost, index) => [keys[index], { box: ghost.getBoundingClientRect(), held: null }]));
  for (const ghost of ghosts) ghost.remove();
  for (const card of cards) card.carried = false;
  delete room.dataset.carrying;
  hover(null);
  press = null;
  return ended;
}

function drop({ source, cards, from }, x, y) {
  const place = placeAt(x, y);
  const kind = place?.dataset.place;
  const onOurs = kind === "ours" || kind === "meld";
  const held = cards.filter((card) => holding.cards.includes(card));
  if (held.length && kind === "hand" && !held[0].waits) return staging.rearrange(held, cardOf(heldAt(x, y)), from);
  change(undefined, onOurs || kind === "pile" ? undefined : from);
  if (source === "stock" && kind === "hand") turn.draw();
  else if (source === "pile" && onOurs && !holding.top) turn.liftTop(from);
  else if (source === "pile" && kind === "hand" && !holding.top) turn.reachForPile();
  else if (source === "top" && !onOurs) staging.returnTop();
  else if (held.length && onOurs) staging.stage(held, place.dataset.rank, from);
  else if (held.length && kind === "pile") turn.discard(held, from);
  else if (held.length && kind === "hand") staging.unstage(held, from);
  return undefined;
}

function release(event) {
  if (event.pointerId !== press?.id) return;
  const ended = letGo();
  markAnswered(event);
  const near = Math.hypot(event.clientX - ended.x, event.clientY - ended.y) < SHORT;
  if (ended.ghosts && (ended.far || !near)) return drop(ended, event.clientX, event.clientY);
  if (ended.ghosts) paint();
  if (!ended.target.matches(".held")) raiseShield(event, ended.target.closest(".heap") && byId(ended.target.id));
  return activate(ended.target, ended.card);
}

function begin(event) {
  const grip = event.target.closest(".held, .waiting, #stock, #pile");
  // A second finger counts while the first only rests on the cloth.
  if (!grip || event.button !== 0 || (press && !event.isPrimary)) return;
  if (press) letGo();
  const card = cardOf(grip);
  const source = card ? "card" : grip.id || "top";
  press = { id: event.pointerId, x: event.clientX, y: event.clientY, target: grip, box: boxOf(grip), card, source };
  if (!card) press.box = boxOf(grip.querySelector(".card") ?? grip);
  byId("table").setPointerCapture(event.pointerId);
}

export function listenToPointer() {
  if (state.seat === null) return;
  const table = byId("table");
  table.addEventListener("pointerdown", begin);
  table.addEventListener("pointermove", move);
  table.addEventListener("pointerup", release);
  table.addEventListener("pointercancel", (event) => event.pointerId === press?.id && change(undefined, letGo().from));
  table.addEventListener("contextmenu", (event) => press && event.preventDefault());
  table.addEventListener("dragstart", (event) => event.preventDefault());
  listenToTaps(table);
  table.addEventListener("click", (event) => {
    if (event.target.closest("[data-do]")) return;
    const isOurs = event.target.closest("#ours");
    activate(event.target);
    if (isOurs) raiseShield(event);
  });
}

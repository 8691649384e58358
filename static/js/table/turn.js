// What the player means by each gesture, whichever way it was made. The server judges every move.

import { dropTop, holding, inHand, picked, putDown, takeBack, unpick, waiting, waitingMelds } from "./holding.js";
import { pending, request } from "./line.js";
import { byId, preferences, state, words } from "./page.js";
import { change, hasRoom, meldOf, ourMelds } from "./paint.js";
import { ask, dismiss, remark } from "./prompts.js";
import { DOUBLE_TAP } from "./shield.js";
import { sound } from "./sound.js";

const isPhase = (phase) => state.mine && state.phase === phase;
const isNatural = (rank) => Boolean(meldOf(rank)?.matches(".meld--natural"));
const isSent = (card) => pending?.cards?.includes(card);

// The stock and the pile are larger than the shield against double taps, and their keys have none.
let justReached = null;

function noteReaching() {
  clearTimeout(justReached);
  justReached = setTimeout(() => (justReached = null), DOUBLE_TAP);
}

/** Until the last move is answered, the page cannot tell what the next gesture means. */
function mustWait() {
  if (pending) remark(words.onItsWay);
  return Boolean(pending);
}

export function send(moves, details) {
  if (mustWait()) return false;
  dismiss();
  return request({ type: "moves", moves }, details);
}

export function pick(card) {
  if (byId("question").childElementCount || byId("reply").childElementCount) dismiss();
  change(() => (card.picked = !card.picked));
}

/** Picks every card of this one's kind, or puts them all back. */
export function pickAlike(card) {
  const alike = holding.cards.filter((other) => !other.waits && other.joins === card.joins);
  const all = alike.every((other) => other.picked);
  change(() => alike.forEach((other) => (other.picked = !all)));
}

export function draw() {
  if (justReached !== null && !isPhase("draw")) return;
  noteReaching();
  if (send([{ type: "draw" }])) change(dropTop);
}

/** The meld that the wild cards among `cards` are meant for, if the gesture or the cards beside them say. */
function rankForWilds(cards, aimedAt) {
  const ranks = new Set(cards.filter((card) => !card.wild).map((card) => card.joins));
  if (ranks.size === 1) return [...ranks][0];
  if (aimedAt) return aimedAt;
  const open = ourMelds().filter((meld) => hasRoom(meld.dataset.rank, cards));
  const begun = open.filter((meld) => meld.matches(".meld--new"));
  return [begun, open].find((melds) => melds.length === 1)?.[0].dataset.rank;
}

/** Puts cards on our table to wait. Returns false if it takes more to tell where a wild card goes. */
export function stage(cards, aimedAt, from) {
  if (!cards.length || cards.some(isSent)) return true;
  dismiss();
  const wilds = cards.some((card) => card.wild);
  const rank = wilds && rankForWilds(cards, aimedAt);
  if (wilds && (!rank || !hasRoom(rank, cards))) {
    remark(rank ? (words.noRoomWith[rank] ?? words.noRoom) : words.whichMeld);
    change(() => {}, from);
    return Boolean(rank);
  }
  const place = (start) => {
    change(() => putDown(cards, (card) => (card.wild ? rank : card.joins), { maySpoil: isNatural(rank) }), start);
    sound("card");
  };
  if (wilds && isNatural(rank) && !waiting().some((card) => card.wild && card.maySpoil && card.waits === rank)) {
    change(() => {}, from);
    ask("spoil", () => place());
  } else {
    place(from);
  }
  return true;
}

export function unstage(cards, from) {
  dismiss();
  change(() => takeBack(cards.filter((card) => !isSent(card))), from);
}

export function returnTop() {
  if (!pending) change(dropTop);
}

export function undo() {
  const last = waiting().at(-1);
  dismiss();
  if (picked().length) change(unpick);
  else if (last) unstage(waiting().filter((card) => card.since === last.since));
  else returnTop();
}

const meldMoves = () => (waiting().length ? [{ type: "meld", melds: waitingMelds() }] : []);

/** Asks about wild cards that came to a natural canasta unasked: with the top card, or before the partner made it. */
function unlessItSpoils(go, from, discarded) {
  const spoilers = waiting().filter((card) => card !== discarded && card.wild && !card.maySpoil && isNatural(card.waits));
  if (!spoilers.length || pending) return go(from);
  const ranks = new Map(spoilers.map((card) => [card, card.waits]));
  change(() => takeBack(spoilers), from);
  return ask("spoil", () => {
    change(() => putDown(spoilers, (card) => ranks.get(card), { maySpoil: true }));
    go();
  });
}

export function lay() {
  if (holding.top) take(false);
  else if (waiting().length) unlessItSpoils(() => send(meldMoves(), { cards: waiting(), placed: true }));
}

export function take(topOnly) {
  unlessItSpoils(() => {
    send([{ type: "take", melds: waitingMelds(), top_only: topOnly }], { cards: waiting(), placed: true });
  });
}

export function discard(cards, from) {
  if (cards.length !== 1) {
    remark(words.pickOne);
    return change(() => {}, from);
  }
  const [card] = cards;
  const throwIt = (start) => {
    if (mustWait() || !holding.cards.includes(card)) return change(() => {}, start);
    if (!isPhase("play")) {
      send([{ type: "discard", card: card.code }]);
      return change(() => {}, start);
    }
    change(() => Object.assign(card, { thrown: true, picked: false, waits: null }), start);
    send([...meldMoves(), { type: "discard", card: card.code }], { cards: [...waiting(), card], placed: true });
    return sound("card");
  };
  const isLast = holding.cards.every((other) => other === card || other.waits);
  if (!isPhase("play")) return throwIt(from);
  if (!card.wild || isLast) return unlessItSpoils(throwIt, from, card);
  change(() => {}, from);
  const question = document.querySelector(".pile__state--frozen") ? "wild" : "freeze";
  return ask(question, () => unlessItSpoils(throwIt, undefined, card));
}

function stillInHand(codes) {
  const spare = inHand();
  return codes.flatMap((code) => {
    const index = spare.findIndex((card) => card.code === code);
    return index < 0 ? [] : spare.splice(index, 1);
  });
}

/** Brings the top card to our table, with the cards that the player chose or else those that the server suggests. */
export function liftTop(from) {
  if (pending || !isPhase("draw") || !state.take?.legal) return reachForPile();
  dismiss();
  const { rank, cards } = state.take;
  const chosen = picked().length > 0 || waiting().some((card) => card.waits === rank);
  const suggested = stillInHand(cards);
  sound("card");
  return change(() => {
    holding.top = true;
    putDown(chosen ? picked() : suggested, (card) => (card.wild ? rank : card.joins), { suggested: !chosen });
  }, from);
}

export function reachForPile() {
  if (mustWait() || (justReached !== null && (holding.top || !isPhase("draw")))) return undefined;
  noteReaching();
  if (holding.top) return returnTop();
  if (isPhase("play")) return remark(words.pickOne);
  const plan = state.take ?? { cards: [] };
  const hasBegun = waiting().some((card) => card.waits === plan.rank);
  const pickedOthers = picked().length > plan.cards.length || picked().some((card) => !plan.cards.includes(card.code));
  if (plan.legal && (!plan.plain || hasBegun || pickedOthers)) return liftTop();
  // Where no take is legal, the cards that wait and the nearest try bring back the reason.
  const melds = plan.legal ? {} : waitingMelds();
  const tried = plan.legal ? plan.cards : stillInHand(plan.cards).map((card) => card.code);
  if (!hasBegun && tried.length) melds[plan.rank] = tried;
  return send([{ type: "take", melds }]);
}

export function touchPile() {
  if (picked().length && !isPhase("draw")) discard(picked());
  else reachForPile();
}

function layEverything() {
  if (mustWait()) return;
  dismiss();
  unlessItSpoils(() => request({ type: "go_out", melds: waitingMelds() }));
}

export function goOut() {
  const ways = state.goOut;
  const act = (way) => (way === "ask" ? send([{ type: "ask" }]) : layEverything());
  if (ways.length === 2) ask("either", act);
  else if (ways[0] === "now") ask(state.permission === "yes" ? "yes" : "out", act);
  else act(ways[0]);
}

export function sort() {
  const order = preferences.sortOrder === "ascending" ? "descending" : "ascending";
  document.querySelector(`#preferences [name="sort_order"][value="${order}"]`).click();
}

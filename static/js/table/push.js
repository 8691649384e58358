// After a push has been swapped in: puts back what the player was doing, and shows and tells what changed.

import { saltFor } from "../salt.js";
import { drawAttention } from "./attention.js";
import { setClock, writeDates } from "./clock.js";
import { tell } from "./connection.js";
import { refit } from "./fit.js";
import { coverPile, showDeal, showMoves, topCard } from "./flights.js";
import { adopt, dropTop, forget, holding, played } from "./holding.js";
import { markFresh } from "./melds.js";
import { showMoments } from "./moments.js";
import { flightTime, glide, positions } from "./motion.js";
import { byId, readState, room, state } from "./page.js";
import { keepFocus, paint } from "./paint.js";
import { followSheet, lookAtSide } from "./panels.js";
import { dismiss, focusPrompt } from "./prompts.js";
import { sound } from "./sound.js";
import { goOut } from "./turn.js";
import { announce } from "./voice.js";

let before = null;

export function beforePush() {
  const focused = document.activeElement;
  before = {
    top: topCard(),
    cards: positions(),
    focused,
    focusedAt: holding.cards.findIndex((card) => card.element === focused),
    state: byId("state"),
    notice: byId("notice"),
    status: byId("status").textContent,
  };
}

export function adoptHand() {
  if (state.seat !== null) adopt([...byId("dealt").content.children]);
}

function settleHolding(previous, news, { sent, answered, refusal }) {
  news.filter((move) => move.seat === state.seat).forEach(played);
  if (answered && !refusal) forget(answered.cards ?? []);
  if (answered || !sent) for (const card of holding.cards) card.thrown = false;
  if (state.hand !== previous.hand || ["deal", "over"].includes(state.phase)) {
    Object.assign(holding, { cards: [], arranged: false });
  }
  if (holding.top && !state.take?.legal && state.phase !== "answer") dropTop();
  adoptHand();
}

function tellOf(previous, news, sent) {
  for (const move of news) announce(move.text);
  if (news.some((move) => move.seat !== state.seat || !sent?.placed)) sound("card", flightTime() * 0.7);
  if (state.sheet && !previous.sheet) sound("end", flightTime());
  else if (state.mine && !previous.mine) sound("turn", flightTime());
  const status = byId("status").textContent;
  if (status !== before.status && (state.mine || state.turn === null)) announce(status.trim());
}

/** Does what the table needs from this page without asking the player. */
export function attend() {
  if (state.needsSalt) tell({ type: "salt", salt: saltFor(room.dataset.match, room.dataset.commitment) });
  setClock();
  writeDates();
  drawAttention();
}

/** A question or a hint was about the table as it stood. */
function clearStale(news) {
  if (state.turn === null || news.some((move) => move.seat === state.seat)) dismiss();
  else if (state.mine) byId("reply").replaceChildren();
  byId("hint").replaceChildren();
}

function tellOtherParts(previous, moved) {
  const revised = state.revision !== previous.revision;
  if (moved) htmx.trigger(document.body, "table-changed", { version: state.version });
  if (revised && state.notifies) htmx.trigger(document.body, "news-shown", { version: state.version });
  if (state.chat !== previous.chat) htmx.trigger(document.body, "chat-changed");
}

export function afterPush(outcome) {
  const changed = byId("state") !== before.state;
  const previous = changed ? readState() : state;
  const news = changed ? state.news : [];
  const moved = state.version !== previous.version;
  const viewer = { own: state.seat, placed: outcome.sent?.placed };
  if (state.seat !== previous.seat) return location.reload();
  if (moved && !outcome.refusal) clearStale(news);
  settleHolding(previous, news, outcome);
  // All that changes the table's words comes before the measuring, so that it is laid out once.
  if (changed) attend();
  showMoments(news);
  markFresh();
  if (changed) coverPile(news, before.top, viewer);
  paint();
  refit();
  keepFocus(before.focused, before.focusedAt);
  glide(before.cards);
  if (outcome.refusal) htmx.trigger(document.body, `refused-${outcome.refusal}`);
  if (outcome.refusal && outcome.refusal !== "risky") sound("refusal");
  const prompt = outcome.refusal ? byId("reply") : byId("notice") !== before.notice && byId("notice");
  if (prompt && !document.activeElement.closest(".room__beside")) focusPrompt(prompt.querySelector("[data-urgent]"));
  if (!changed) return undefined;
  showMoves(news, viewer);
  if (state.phase === "draw" && (previous.phase === "deal" || state.hand !== previous.hand)) showDeal();
  tellOf(previous, news, outcome.sent);
  if (state.permission === "yes" && state.goOut.length && (previous.permission !== "yes" || outcome.connected)) goOut();
  followSheet(previous);
  lookAtSide();
  return tellOtherParts(previous, moved);
}

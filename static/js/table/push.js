// After htmx has swapped in a push: puts back what the player was doing, and shows and tells what changed.

import { saltFor } from "../salt.js";
import { setClock } from "./clock.js";
import { beforeMoves, showDeal, showMoves } from "./flights.js";
import { adopt, forget, holding, played } from "./holding.js";
import { pending, tell } from "./line.js";
import { flightTime, glide, positions } from "./motion.js";
import { byId, readState, room, state } from "./page.js";
import { keepFocus, paint } from "./paint.js";
import { followSheet, showRecap } from "./panels.js";
import { dismiss, dismissHint } from "./prompts.js";
import { signal } from "./signals.js";
import { sound } from "./sound.js";
import { goOut } from "./turn.js";
import { announce } from "./voice.js";

let before = null;

export function beforePush() {
  const focused = document.activeElement;
  before = {
    table: beforeMoves(),
    cards: positions(),
    focused,
    focusedAt: holding.cards.findIndex((card) => card.element === focused),
    state: byId("state"),
    notice: byId("notice"),
    status: byId("status").textContent,
  };
}

export function adoptHand() {
  const elements = [...document.querySelectorAll("button.held")];
  if (elements.length !== holding.cards.length || holding.cards.some((card) => !card.element.isConnected)) adopt(elements);
}

function settleHolding(previous, news, { sent, answered, refused }) {
  const own = news.filter((move) => move.seat === state.seat);
  own.forEach(played);
  if (answered && !refused) forget(answered.cards ?? []);
  if (answered || !sent) for (const card of holding.cards) card.thrown = false;
  if (state.hand !== previous.hand || ["deal", "over"].includes(state.phase)) holding.cards = [];
  holding.top &&= Boolean(state.take?.legal) || state.phase === "answer";
  adoptHand();
}

function tellOf(previous, news, sent) {
  const made = showMoves(news, before.table, { own: state.seat, placed: sent?.placed });
  for (const move of news) announce(move.text);
  if (news.some((move) => move.seat !== state.seat || !sent?.placed)) sound("card", flightTime() * 0.7);
  if (made.length) sound("canasta", flightTime());
  if (state.sheet && !previous.sheet) sound("end", flightTime());
  else if (state.mine && !previous.mine) sound("turn", flightTime());
  const status = byId("status").textContent;
  if (status !== before.status && (state.mine || state.turn === null)) announce(status.trim());
}

/** Does what the table needs from this page without asking the player. */
export function attend() {
  if (state.needsSalt) tell({ type: "salt", salt: saltFor(room.dataset.match, room.dataset.commitment) });
  setClock();
  signal();
}

export function afterPush(outcome) {
  const changed = byId("state") !== before.state;
  const previous = changed ? readState() : state;
  const news = changed ? state.news : [];
  const moved = state.version !== previous.version;
  if (state.seat !== previous.seat) return location.reload();
  if (moved && !outcome.refused) clearStale(news);
  settleHolding(previous, news, outcome);
  paint();
  keepFocus(before.focused, before.focusedAt);
  glide(before.cards);
  if (outcome.refused) sound("refusal");
  const prompt = outcome.refused ? byId("reply") : byId("notice") !== before.notice && byId("notice");
  if (prompt && !document.activeElement.closest(".room__beside")) prompt.querySelector("[data-urgent]")?.focus();
  if (!changed) return undefined;
  tellOf(previous, news, outcome.sent);
  if (state.phase === "draw" && (previous.phase === "deal" || state.hand !== previous.hand)) showDeal();
  if (state.permission === "yes" && state.goOut.length && (previous.permission !== "yes" || outcome.connected)) goOut();
  if (moved && outcome.connected && !pending) showRecap();
  if (moved) htmx.trigger(document.body, "table-changed");
  followSheet(previous);
  if (state.chat !== previous.chat) htmx.trigger(document.body, "chat-changed");
  return attend();
}

/** A question or a hint was about the table as it stood. What happened while away stays until the player acts. */
function clearStale(news) {
  if (state.turn === null || news.some((move) => move.seat === state.seat)) dismiss();
  else if (state.mine) byId("reply").replaceChildren();
  dismissHint();
}

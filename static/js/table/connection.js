// The connection to the server. It keeps the socket alive, and sends a request until it is answered.

import { makeSalt } from "../salt.js";
import { byId, room, state } from "./page.js";
import { swap } from "./swap.js";

const HEARTBEAT = 15000; // Of silence: any message shows that the connection is alive.
const PATIENCE = 6000;
const PATIENCE_ON_WAKING = 2500;
const GRACE = 1200; // A blip that mends within this long is not worth showing.
const RETRY = 1000;
const ACCESS_ENDED = 4403;
const TOO_MANY_SOCKETS = 4429;

let handlers;
let socket = null;
let failures = 0;
let heartbeat, watchdog, retry, notice;

/** The request that has been sent and not yet answered. There is one at a time, so a double click sends one. */
export let pending = null;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

export function tell(message) {
  if (isOpen()) socket.send(JSON.stringify(message));
}

export function request(message, details = {}) {
  if (pending) return false;
  pending = { ...details, message: { ...message, version: state.version, id: makeSalt() } };
  room.dataset.pending = "";
  sendPending();
  return true;
}

/** Safe to repeat: the server knows a request by its id. */
function sendPending() {
  if (!pending) return;
  tell(pending.message);
  expectAnswer(PATIENCE);
}

function expectAnswer(within) {
  watchdog ??= setTimeout(lost, within);
}

function calm() {
  clearTimeout(watchdog);
  watchdog = null;
}

function show(status) {
  clearTimeout(notice);
  notice = null;
  room.dataset.connection = status;
  byId("offline").hidden = status !== "lost";
}

function hangUp() {
  calm();
  clearTimeout(retry);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lost() {
  hangUp();
  if (room.dataset.connection !== "lost") {
    room.dataset.connection = "connecting";
    notice ??= setTimeout(() => show("lost"), GRACE);
  }
  failures += 1;
  if (failures % 4 === 0) leaveIfShutOut();
  retry = setTimeout(connect, Math.min(200 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
}

function closed({ code }) {
  if (code === ACCESS_ENDED) return location.reload();
  byId("offline").textContent = byId("offline").dataset[code === TOO_MANY_SOCKETS ? "crowded" : "lost"];
  return lost();
}

/** A socket is never told why it was turned away, but the page is. */
async function leaveIfShutOut() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer && (answer.redirected || [403, 404].includes(answer.status))) location.reload();
}

function opened() {
  tell({ type: "presence", here: !document.hidden });
  sendPending();
}

function heard({ data }) {
  failures = 0;
  calm();
  clearTimeout(heartbeat);
  heartbeat = setTimeout(ping, HEARTBEAT);
  if (data === "pong") sendPending();
  else pushed(data);
}

function pushed(html) {
  handlers.beforePush();
  swap(html);
  const reply = byId("reply");
  // With the database away the outcome is unknown, so the request stays and is sent again.
  if (reply.dataset.id && reply.dataset.code === "unavailable") {
    reply.dataset.id = "";
    setTimeout(sendPending, RETRY);
  }
  const answered = pending && reply.dataset.id === pending.message.id ? pending : null;
  const sent = pending;
  if (answered) pending = null;
  else if (pending) expectAnswer(PATIENCE);
  room.toggleAttribute("data-pending", Boolean(pending));
  const connected = room.dataset.connection !== "open";
  show("open");
  handlers.afterPush({ sent, answered, refusal: answered ? reply.dataset.code : "", connected });
}

function connect() {
  hangUp();
  const query = new URLSearchParams({ lang: document.documentElement.lang, here: document.hidden ? "no" : "yes" });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${room.dataset.socket}?${query}`);
  Object.assign(socket, { onopen: opened, onmessage: heard, onclose: closed });
  expectAnswer(PATIENCE * 2);
}

export function ping(within = PATIENCE, more = {}) {
  if (!isOpen()) return;
  tell({ type: "ping", revision: state.revision, ...more });
  expectAnswer(within);
}

/** A tablet that slept holds a socket that looks open and is not, and its countdown may have slept too. */
function wake() {
  if (socket) ping(PATIENCE_ON_WAKING, { clock: true });
  else connect();
}

export function openConnection(pushHandlers) {
  handlers = pushHandlers;
  connect();
  addEventListener("online", wake);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && connect());
  document.addEventListener("visibilitychange", () => {
    tell({ type: "presence", here: !document.hidden });
    if (!document.hidden) wake();
  });
}

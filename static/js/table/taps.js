// A press is answered as it ends. The browser's own click comes a frame or two after a finger has lifted, when something
// else may be under it, and not at all if the press was long or slid a little.

import { room } from "./page.js";

export const SHORT = 22; // A press that ends nearer than this to where it began was a tap.
const RESTING = 1000; // A finger that has lain this long on anything but a button was holding the tablet.
const CLICK_COMES_WITHIN = 1000;
const BUTTONS = "#ours, .handling > button, .laying > button";

let down = null;
let answeredAt = -Infinity;

/** No click is to follow the press that this event ends. */
export function markAnswered(event) {
  answeredAt = event.timeStamp;
}

function begin(event) {
  const { pointerType, target } = event;
  answeredAt = -Infinity;
  down = pointerType === "touch" && target.closest(BUTTONS) && !target.closest(".waiting") ? event : null;
}

function isTap(began, { clientX, clientY, timeStamp }) {
  const rested = timeStamp - began.timeStamp > RESTING && !began.target.closest("button");
  const slid = Math.hypot(clientX - began.clientX, clientY - began.clientY) >= SHORT;
  return !(rested || slid || room.dataset.carrying);
}

function end(event) {
  if (event.pointerId !== down?.pointerId) return;
  const [began, { clientX, clientY }] = [down, event];
  down = null;
  if (event.type === "pointercancel" || !began.target.isConnected) return;
  if (isTap(began, event)) began.target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
  markAnswered(event);
}

function swallow(event) {
  if ((event.type === "click" && !event.detail) || event.timeStamp - answeredAt > CLICK_COMES_WITHIN) return;
  if (event.cancelable) event.preventDefault();
  event.stopPropagation();
  if (document.activeElement.closest(".room__beside")) document.activeElement.blur(); // Puts the chat's keyboard away.
}

export function listenToTaps(table) {
  table.addEventListener("pointerdown", begin);
  for (const type of ["pointerup", "pointercancel"]) table.addEventListener(type, end);
  for (const type of ["touchend", "click"]) table.addEventListener(type, swallow, true);
}

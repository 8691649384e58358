// A press is answered as it ends. The browser's own click comes a frame or two after a finger has lifted, when something
// else may be under it, and not at all if the press was long or slid a little.

export const SHORT = 22; // A press that ends nearer than this to where it began was a tap.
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

function release(event) {
  const { pointerId, clientX, clientY } = event;
  if (pointerId !== down?.pointerId || !down.target.isConnected) return;
  if (Math.hypot(clientX - down.clientX, clientY - down.clientY) >= SHORT) return;
  down.target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
  markAnswered(event);
}

function swallow(event) {
  if ((event.type === "click" && !event.detail) || event.timeStamp - answeredAt > CLICK_COMES_WITHIN) return;
  if (event.cancelable) event.preventDefault();
  event.stopPropagation();
}

export function listenToTaps(table) {
  table.addEventListener("pointerdown", begin);
  table.addEventListener("pointerup", release);
  for (const type of ["touchend", "click"]) table.addEventListener(type, swallow, true);
}

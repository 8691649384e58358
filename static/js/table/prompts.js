// Questions and remarks, in their own place beside the piles. None is modal: the player may need to look at their cards.

import { byId } from "./page.js";
import { keepFocus, paint } from "./paint.js";

let onAnswer = null;
let cameFrom = null;

/** Shows the question in the template `ask-<name>`. `then` gets the `data-answer` of the button that was pressed. */
export function ask(name, then) {
  dismiss();
  onAnswer = then;
  byId("question").replaceChildren(byId(`ask-${name}`).content.cloneNode(true));
  focusPrompt(byId("question").querySelector("button"));
}

/** The focus comes back from a prompt to where it was. */
export function focusPrompt(element) {
  if (!element) return;
  cameFrom = document.activeElement;
  element.focus();
}

export function answer(value) {
  const then = onAnswer;
  dismiss();
  if (value) then?.(value);
}

export function remark(text) {
  const line = document.createElement("p");
  line.className = "prompt prompt--refusal";
  line.textContent = text;
  byId("reply").replaceChildren(line);
}

/** Clears what is said to this player alone, except a hint that they may be following. True if there was any. */
export function dismiss() {
  onAnswer = null;
  return clear(["question", "reply"]);
}

export function dismissHint() {
  const hadOne = clear(["hint"]);
  if (hadOne) paint();
  return hadOne;
}

function clear(ids) {
  const boxes = ids.map(byId).filter((box) => box.childElementCount);
  const focused = boxes.some((box) => box.contains(document.activeElement)) && document.activeElement;
  for (const box of boxes) box.replaceChildren();
  if (focused) keepFocus(cameFrom && cameFrom !== document.body ? cameFrom : focused);
  if (boxes.length) cameFrom = null;
  return boxes.length > 0;
}

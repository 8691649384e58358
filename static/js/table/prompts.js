// Questions and remarks in the middle of the table. None is modal: the player may need to look at their cards.

import { byId } from "./page.js";
import { keepFocus, paintPointers } from "./paint.js";

let onAnswer = null;
let cameFrom = null;

/** Shows the question in the template `ask-<name>`. `then` gets the `data-answer` of the button that was pressed. */
export function ask(name, then) {
  dismiss();
  [onAnswer, cameFrom] = [then, document.activeElement];
  byId("question").replaceChildren(byId(`ask-${name}`).content.cloneNode(true));
  byId("question").querySelector("button").focus();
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
  return clear(["question", "reply", "recap"]);
}

export function dismissHint() {
  const hadOne = clear(["hint"]);
  paintPointers();
  return hadOne;
}

function clear(ids) {
  const boxes = ids.map(byId).filter((box) => box.childElementCount);
  const focused = boxes.some((box) => box.contains(document.activeElement)) && document.activeElement;
  for (const box of boxes) box.replaceChildren();
  if (focused) keepFocus(cameFrom && cameFrom !== document.body ? cameFrom : focused);
  if (ids.includes("question")) onAnswer = cameFrom = null;
  return boxes.length > 0;
}

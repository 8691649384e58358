// Questions and remarks in the middle of the table. None is modal: the player may need to look at their cards.

import { byId } from "./page.js";
import { keepFocus } from "./paint.js";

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

/** Clears all that is said to this player alone. Returns whether there was anything. */
export function dismiss() {
  const boxes = ["question", "reply", "hint", "recap"].map(byId).filter((box) => box.childElementCount);
  const focused = boxes.some((box) => box.contains(document.activeElement)) && document.activeElement;
  for (const box of boxes) box.replaceChildren();
  if (focused) keepFocus(cameFrom && cameFrom !== document.body ? cameFrom : focused);
  onAnswer = cameFrom = null;
  return boxes.length > 0;
}

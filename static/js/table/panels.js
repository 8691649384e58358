// All that opens over or beside the table: the score sheet, the menu, the chat, and a closer look at another side.

import { keepFitted } from "./fit.js";
import { recall, remember } from "./memory.js";
import { byId, state } from "./page.js";
import { keepShield, raiseShield } from "./shield.js";

const SHEET_DELAY = 1400; // Long enough to see the last cards land.
let shownSheet = null;
let opening = null;
let lookedAt = null;

export function openPanel(id) {
  closePanels();
  byId(id).showModal();
  keepShield();
  htmx.trigger(document.body, `${id}-opened`);
}

export function closePanels() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Opens each sheet once. One that the table waits on closes at the deal; a greeting stays until it is read. */
export function followSheet(previous) {
  const { sheet } = state;
  if (!sheet && previous?.sheet && !previous.greets) {
    clearTimeout(opening);
    byId("sheet").close();
    keepShield();
  }
  if (!sheet || sheet === shownSheet || (state.greets && recall("sheet") === sheet)) return;
  shownSheet = sheet;
  const givenUp = state.news.some((move) => ["resign", "timeout"].includes(move.type));
  const waits = previous && !givenUp && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  clearTimeout(opening);
  opening = setTimeout(openPanel, waits ? SHEET_DELAY : 0, "sheet");
}

export function toggleChat() {
  const chat = byId("chat");
  chat.hidden = !chat.hidden;
  byId("chat-button").setAttribute("aria-expanded", !chat.hidden);
  byId("chat-button").classList.remove("has-news");
}

/** Shows another side's table at full size, and keeps it current while it is open. */
export function lookAtSide(side = byId("side-view").open && lookedAt) {
  if (!side) return;
  lookedAt = side;
  const copy = side.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["id", "aria-labelledby", "data-do"]) element.removeAttribute(name);
  }
  byId("side-copy").replaceChildren(copy);
  if (!byId("side-view").open) openPanel("side-view");
  keepFitted();
}

export function listenToPanels() {
  document.body.addEventListener("chat-heard", () => byId("chat-button").classList.toggle("has-news", byId("chat").hidden));
  byId("sheet").addEventListener("close", () => state.greets && remember("sheet", shownSheet));
  for (const dialog of document.querySelectorAll("dialog")) {
    // Closed on the press, the dialog would let the click through to the table.
    let pressedOutside = false;
    dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
    dialog.addEventListener("click", (event) => {
      if (!pressedOutside || event.target !== dialog) return;
      dialog.close();
      raiseShield(event);
    });
  }
}

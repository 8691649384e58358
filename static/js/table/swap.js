// Puts the pieces of a push in their places, as htmx would out of band. But htmx sends events for every node that comes
// and goes, and draws each card of a meld again, which on an old tablet is a third of the time of a push.

import { byId, mark } from "./page.js";

const WITH_CARDS = ".meld, .heap, .seat__cards";
const kindOf = (node) => `${node.nodeName} ${node.firstElementChild?.dataset.card}`;

/** Makes `shown` equal to `wanted`, and leaves alone the nodes that already are. */
function mend(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || !(shown instanceof HTMLElement)) {
    shown.replaceWith(wanted);
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) mark(shown, name, wanted.getAttribute(name));
  const old = [...shown.childNodes];
  for (const node of [...wanted.childNodes]) {
    if (old.length && kindOf(old[0]) === kindOf(node)) mend(old.shift(), node);
    else shown.insertBefore(node, old[0] ?? null);
  }
  for (const node of old) node.remove();
}

export function swap(html) {
  const pushed = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const piece of [...pushed.content.children]) {
    const shown = byId(piece.id);
    const addsTo = piece.getAttribute("hx-swap-oob")?.replace("beforeend:#", "");
    if (addsTo) byId(addsTo).append(...piece.children);
    else if (shown?.matches(WITH_CARDS)) mend(shown, piece);
    else shown?.replaceWith(piece);
  }
}

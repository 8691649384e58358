// Draws on the melds what the server cannot know or is not the same for all: the cards that wait, and those that are new.

import { waiting } from "./holding.js";
import { byId, fill, mark, nameOf, state, words, write } from "./page.js";

export const ourMelds = () => [...document.querySelectorAll("#ours .meld")];
export const meldOf = (rank) => ourMelds().find((meld) => meld.dataset.rank === rank);

/** Whether the wild cards among `cards` fit on the meld of this rank, beside those that wait there. */
export function hasRoom(rank, cards) {
  const wilds = cards.filter((card) => card.wild && card.waits !== rank);
  const there = waiting().filter((card) => card.wild && card.waits === rank);
  return !wilds.length || wilds.length + there.length <= (state.places.wildRoom[rank] ?? 0);
}

export function copyOf(source, key, className) {
  const copy = document.createElement("span");
  copy.className = className;
  copy.dataset.key = key;
  copy.append(source.querySelector("[data-card]").cloneNode(true));
  return copy;
}

/** Every rank has its place on a side's table, empty until it is melded. */
const placeOf = (rank) => byId(`meld-${state.side}-${rank}`);

function begin(rank) {
  const meld = byId("new-meld").content.firstElementChild.cloneNode(true);
  Object.assign(meld.dataset, { rank, label: `${words.ranks[rank].name}.` });
  meld.querySelector(".meld__rank").textContent = words.ranks[rank].index;
  placeOf(rank).after(meld);
}

function paintWaiting(meld, here) {
  if (!here.length && !meld.classList.contains("meld--waiting")) return;
  const old = new Map(Array.from(meld.querySelectorAll(".waiting"), (copy) => [copy.dataset.key, copy]));
  for (const [key, copy] of old) if (!here.some((card) => card.key === key)) copy.remove();
  for (const card of here) {
    const copy = old.get(card.key) ?? copyOf(card.element, card.key, "meld__card waiting");
    copy.classList.toggle("is-carried", Boolean(card.carried));
    copy.classList.toggle("is-shown", Boolean(card.shown));
    if (!copy.isConnected) meld.querySelector(".meld__cards").append(copy);
  }
  meld.classList.toggle("meld--waiting", here.length > 0);
  write(meld.querySelector(".meld__more"), here.length ? `+${here.length}` : "");
  if (meld.matches(".meld--begun")) {
    const wilds = here.filter((card) => card.wild).length;
    meld.querySelector(".meld__wilds").toggleAttribute("hidden", !wilds);
    write(meld.querySelector(".meld__wilds > b"), String(wilds));
  }
}

function describe(meld, here = []) {
  meld.dataset.label ??= meld.getAttribute("aria-label");
  const fresh = state.fresh[meld.id]?.length;
  const names = here.map((card) => nameOf(card.element));
  const parts = [meld.dataset.label, fresh && fill(words.fresh, { count: fresh }), here.length && fill(words.waiting, { cards: words.list(names) })];
  mark(meld, "aria-label", parts.filter(Boolean).join(" "));
}

export function paintOurMelds(cards) {
  for (const meld of document.querySelectorAll("#ours .meld--begun")) {
    const { rank } = meld.dataset;
    if (placeOf(rank).matches(".meld") || !cards.some((card) => card.waits === rank)) meld.remove();
  }
  for (const card of cards) if (!meldOf(card.waits)) begin(card.waits);
  ourMelds().forEach((meld, index) => {
    const here = cards.filter((card) => card.waits === meld.dataset.rank);
    paintWaiting(meld, here);
    describe(meld, here);
    mark(meld, "role", "button");
    mark(meld, "data-place", "meld");
    mark(meld, "tabindex", index ? "-1" : "0");
  });
}

/** Marks the cards that have been melded since the viewer's last turn. */
export function markFresh() {
  for (const meld of document.querySelectorAll("#table :is(.meld, .book)[id]")) {
    const codes = [...(state.fresh[meld.id] ?? [])];
    if (!codes.length && !meld.matches(".is-fresh")) continue;
    meld.classList.toggle("is-fresh", codes.length > 0);
    if (meld.matches(".meld")) write(meld.querySelector(".meld__fresh"), codes.length ? `+${codes.length}` : "");
    for (const card of [...meld.querySelectorAll(".meld__card:not(.waiting)")].reverse()) {
      const index = codes.indexOf(card.firstElementChild.dataset.card);
      card.classList.toggle("is-fresh", index >= 0);
      if (index >= 0) codes.splice(index, 1);
    }
    describe(meld);
  }
}

// What the player is doing with their cards, which nobody else sees: picking, carrying, and putting them
// on the table to wait. Each card of the hand is one object, which outlives the pushes that redraw it.

export const holding = {
  cards: [],
  top: false, // The pile's top card waits on our table.
};

let serial = 0;

export const inHand = () => holding.cards.filter((card) => !card.waits && !card.thrown);
export const picked = () => holding.cards.filter((card) => card.picked);
export const waiting = () => holding.cards.filter((card) => card.waits).sort((a, b) => a.since - b.since);
export const cardOf = (element) => holding.cards.find((card) => card.key === element?.dataset.key);

/** Joins the hand that the server drew to the cards known already. Those that have left it are forgotten. */
export function adopt(elements) {
  // Of two copies, the one in use is the one that stays.
  const inUse = (card) => Boolean(card.waits || card.picked || card.carried);
  const known = [...holding.cards].sort((a, b) => inUse(b) - inUse(a));
  const kept = new Set(holding.cards.filter((card) => elements.includes(card.element)));
  holding.cards = elements.map((element) => {
    const { held: code, joins, points } = element.dataset;
    const card =
      known.find((old) => old.element === element) ??
      known.find((old) => old.code === code && !kept.has(old)) ??
      { key: String((serial += 1)), code, joins, points: Number(points), wild: !joins };
    kept.add(card);
    element.dataset.key = card.key;
    return Object.assign(card, { element });
  });
}

/** Forgets the cards that one of our own moves has played, so that a second copy does not take their place. */
export function played(move) {
  const gone = Object.entries(move.melds ?? {}).flatMap(([rank, codes]) => codes.map((code) => [code, rank]));
  if (move.card) gone.push([move.card, null]);
  for (const [code, rank] of gone) {
    const copies = holding.cards.filter((card) => card.code === code);
    const card =
      copies.find((copy) => (rank ? copy.waits === rank : copy.thrown)) ??
      copies.find((copy) => !copy.waits) ??
      copies[0];
    forget([card]);
  }
}

export function forget(cards) {
  holding.cards = holding.cards.filter((card) => !cards.includes(card));
}

/** The cards are `suggested` if the page chose them, and `maySpoil` a natural canasta if the player has said so. */
export function putDown(cards, rankOf, { suggested = false, maySpoil = false } = {}) {
  serial += 1;
  for (const card of cards) Object.assign(card, { waits: rankOf(card), since: serial, picked: false, suggested, maySpoil });
}

export function takeBack(cards) {
  for (const card of cards) card.waits = null;
}

/** The top card goes back to the pile, and the cards that came only to go with it go back to the hand. */
export function dropTop() {
  holding.top = false;
  const rank = waiting().find((card) => card.suggested)?.waits;
  takeBack(waiting().filter((card) => card.waits === rank));
}

export function unpick() {
  for (const card of holding.cards) card.picked = false;
}

/** The waiting cards, as a move's `melds`. */
export function waitingMelds() {
  const melds = {};
  for (const card of waiting()) (melds[card.waits] ??= []).push(card.code);
  return melds;
}

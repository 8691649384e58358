// What the server put in the page: the state of play, and every word that a script may show.

export const byId = (id) => document.getElementById(id);
export const room = byId("room");
export const preferences = document.documentElement.dataset;
const lists = new Intl.ListFormat(document.documentElement.lang);
export const words = {
  ...JSON.parse(byId("words").textContent),
  list: (items) => lists.format(items),
};

const read = () => JSON.parse(byId("state").dataset.state);

export let state = read();

/** Takes in the state that a push brought, and returns the one before it. */
export function readState() {
  const previous = state;
  state = read();
  return previous;
}

export function fill(sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

/** Writing the same words again would make the browser lay them out again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The same for an attribute. Null removes it. */
export function mark(element, name, value) {
  if (element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

export const nameOf = (card) => card.querySelector("[data-card]").getAttribute("aria-label");

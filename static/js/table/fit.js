// Sizes the cards to the room they have. The page never scrolls, so a full hand folds into rows
// and crowded melds shrink to tiles. CSS does the drawing from the properties set here.

const TALL = 1.4; // A card's height, in widths.
const INDEX_WIDE = 0.34; // The share of a card's width that must show for its index to be read,
const INDEX_TALL = 0.42; // and the share of its height.
const FINGER = 32;
const SMALLEST_FANNED = 46;

/** How much of each card's height shows in a meld. Large cards have a taller index. */
const fanStep = () => ("largeCards" in document.documentElement.dataset ? 0.33 : 0.25);

function set(element, sizes) {
  for (const [name, value] of Object.entries(sizes)) element.style.setProperty(`--${name}`, value);
}

const px = (value) => `${Math.floor(value * 10 - 0.5) / 10}px`;

function handIn(rows, count, width, height) {
  const columns = Math.ceil(count / rows);
  const lift = rows === 1 ? 0.16 : 0.1;
  const card = Math.min(height / (TALL * (1 + lift + (rows - 1) * INDEX_TALL)), width / 4.2);
  const step = Math.min(card * (rows === 1 ? 0.68 : 1.04), (width - card) / Math.max(columns - 1, 1));
  const comfort = Math.min(step / (card * INDEX_WIDE), step / FINGER, (card * TALL * INDEX_TALL) / 26);
  return { columns, card, step, comfort, lift };
}

function fitHand(box) {
  const count = Math.max(box.querySelectorAll(".held:not([hidden])").length, 1);
  const ways = [1, 2, 3, 4].map((rows) => handIn(rows, count, box.clientWidth, box.clientHeight));
  const best = ways.find((way) => way.comfort >= 1) ?? ways.reduce((a, b) => (b.comfort > a.comfort ? b : a));
  set(box, {
    columns: best.columns,
    "card-width": px(best.card),
    step: px(best.step),
    row: px(best.card * TALL * INDEX_TALL),
    lift: px(best.card * TALL * best.lift),
  });
}

/** The grid of `count` cells, each `shape` times as tall as wide, that gives the widest cell. */
function widestGrid(count, width, height, gap, shape) {
  let best = { cell: 0, columns: count, rows: 1, tall: height };
  for (let rows = 1; rows <= count; rows += 1) {
    const columns = Math.ceil(count / rows);
    const tall = (height - gap * (rows - 1)) / rows;
    const cell = Math.min((width - gap * (columns - 1)) / columns, tall / shape);
    if (cell > best.cell) best = { cell, columns, rows, tall };
  }
  return best;
}

function fitMelds(box, count, largest) {
  const { width, height } = box.getBoundingClientRect();
  const fanned = widestGrid(count, width, height, 10, TALL * (1 + 3.4 * fanStep()));
  const tiles = fanned.cell < SMALLEST_FANNED;
  const grid = tiles ? widestGrid(count, width, height, 4, 0.62) : fanned;
  const cell = Math.min(grid.cell, tiles ? Math.max(largest, 54) : largest);
  const tall = Math.min(grid.tall, cell * (tiles ? 1.25 : TALL * (1 + 5 * fanStep())));
  box.dataset.form = tiles ? "tiles" : "fans";
  set(box, { "card-width": px(cell), cell: px(tall), step: px(cell * TALL * fanStep()) });
}

export function fit() {
  const table = document.getElementById("table");
  const hand = table.querySelector(".hand-box");
  if (hand) fitHand(hand);
  // Both sides get one size, which holds until the fifth meld.
  const boxes = [...table.querySelectorAll(".meld-box")];
  const most = Math.max(...boxes.map((box) => box.querySelectorAll(".meld").length));
  const largest = table.querySelector(".stock").offsetWidth;
  for (const box of boxes) fitMelds(box, Math.max(most, 4), largest);
  table.dataset.fitted = "";
}

export function keepFitted() {
  new ResizeObserver(fit).observe(document.querySelector(".room__stage"));
  fit();
}

// Sizes the cards to the room they have. The page never scrolls, so a full hand folds into rows
// and crowded melds shrink to tiles. CSS does the drawing from the properties set here.

const TALL = 1.4; // A card's height, in widths.
const FINGER = 32;
const SMALLEST_TYPE = 14;
const SMALLEST_FANNED = 52;
const FAN_GAP = 10;
const BAND = 1.3; // The height of the band under a canasta, in lines of its label.

// The share of a card's width and height that must show for its index to be read, and of its height for its rank.
const USUAL = { wide: 0.34, tall: 0.43, rank: 0.26, largestType: 26 };
const LARGE = { wide: 0.42, tall: 0.61, rank: 0.35, largestType: 34 };
const faces = () => ("largeCards" in document.documentElement.dataset ? LARGE : USUAL);

// The forms of a meld that has no room to be a fan, from the one that says most. Sizes are in ems.
const TILES = [
  { form: "tiles", wide: 4.6, tall: 2.5 },
  { form: "slim", wide: 1.95, tall: 3.3 },
  { form: "stubs", wide: 1.95, tall: 2.2 },
  { form: "chips", wide: 2.7, tall: 1.2 },
];

const px = (value) => `${Math.floor(value * 10 - 0.5) / 10}px`;

function handIn(rows, count, { width, height }) {
  const { wide, tall } = faces();
  const columns = Math.ceil(count / rows);
  const lift = rows === 1 ? 0.16 : 0.09;
  const card = Math.min(height / (TALL * (1 + lift + (rows - 1) * tall)), width / 4.2);
  const step = Math.min(card * (rows === 1 ? 0.68 : 1.04), (width - card) / Math.max(columns - 1, 1));
  const comfort = Math.min(step / (card * wide), step / FINGER, (card * TALL * tall) / 26);
  return { columns, card, step, comfort, row: card * TALL * tall, lift: card * TALL * lift };
}

/** Stacks lie side by side. */
function stacksIn(rows, count, { width, height }) {
  const columns = Math.ceil(count / rows);
  const card = Math.min((height / rows - 4) / TALL, width / columns - 4);
  const step = Math.min(width / columns, card * 1.2);
  return { columns, card, step, comfort: card / 200, row: card * TALL + 4, lift: 3 };
}

/** The columns change with almost every card, so they are not left to a property that all the cards would inherit. */
function planHand(box, room) {
  const count = Math.max(box.querySelectorAll(".held:not([hidden])").length, 1);
  const layOut = box.querySelector(".hand--gathered") ? stacksIn : handIn;
  const ways = [1, 2, 3, 4].map((rows) => layOut(rows, count, room));
  const { columns, card, step, row, lift } = ways.find((way) => way.comfort >= 1) ?? ways.reduce((a, b) => (b.comfort > a.comfort ? b : a));
  const overhang = layOut === handIn && card > step ? px(card - step) : "0px";
  Object.assign(box.firstElementChild.style, { gridTemplateColumns: `repeat(${columns}, ${px(step)})`, paddingRight: overhang });
  return { "card-width": px(card), row: px(row), lift: px(lift) };
}

/** Of all the grids of `count` cells, the one whose cells `measure` best. */
function bestGrid(count, { width, height }, gap, measure) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [rows, columns] = [index + 1, Math.ceil(count / (index + 1))];
    const [wide, tall] = [(width - gap * (columns - 1)) / columns, (height - gap * (rows - 1)) / rows];
    return { wide, tall, size: measure(wide, tall) };
  });
  return grids.reduce((a, b) => (b.size > a.size ? b : a));
}

/** A new size redraws every card, and the room changes a little with most moves. */
const inSteps = (width) => Math.floor(width / 4) * 4;
const labelType = (card) => Math.min(Math.max(card * 0.21, SMALLEST_TYPE), faces().largestType);

/** Fans that run downwards, all in cells of one size. One with more cards than `longest` is squeezed. */
function fansDown(count, longest, room) {
  const shape = TALL * (1 + (longest - 1) * faces().rank);
  const grid = bestGrid(count, room, FAN_GAP, (wide, tall) => Math.min(wide, (tall - labelType(wide) * 1.5) / shape));
  const card = inSteps(Math.min(grid.size, room.largest));
  const cell = Math.min(grid.tall, labelType(card) * 1.5 + card * TALL * (1 + 6 * faces().rank));
  return { lie: "down", card, cell, step: card * TALL * faces().rank };
}

/** Fans that run sideways and fill lines as words do. They suit a table that is wide and low. */
function fansAcross(lengths, room) {
  for (let card = inSteps(room.largest); card >= SMALLEST_FANNED; card -= 4) {
    const step = card * faces().wide * 0.9;
    const cell = labelType(card) * (1.5 + BAND) + card * TALL + 4;
    let [lines, free] = [1, room.width];
    for (const width of lengths.map((length) => card + (length - 1) * step)) {
      if (width > room.width) lines = Infinity;
      if (width > free) [lines, free] = [lines + 1, room.width];
      free -= width + FAN_GAP * 2;
    }
    if (lines * (cell + FAN_GAP) - FAN_GAP <= room.height) return { lie: "across", card, cell, step };
  }
  return { card: 0 };
}

function planFans(count, lengths, room) {
  const [down, across] = [fansDown(count, Math.min(Math.max(4, ...lengths), 6), room), fansAcross(lengths, room)];
  const isWorthTurning = room.width > room.height * 1.2 && across.card > down.card * 1.1;
  const plan = [isWorthTurning ? across : down, fansDown(count, 5, room), across].find(({ card }) => card >= SMALLEST_FANNED);
  if (!plan) return null;
  const { lie, card, cell, step } = plan;
  return { form: "fans", lie, "card-width": px(card), cell: px(cell), step: px(step), figure: `${labelType(card)}px` };
}

function planTiles(count, room) {
  const plans = TILES.map((tile) => {
    const grid = bestGrid(count, room, 3, (wide, tall) => Math.min(wide / tile.wide, tall / tile.tall, faces().largestType));
    return { tile, grid };
  });
  const { tile, grid } = plans.find((plan) => plan.grid.size >= SMALLEST_TYPE) ?? plans.at(-1);
  const type = Math.max(grid.size * 0.88, SMALLEST_TYPE);
  const [wide, tall] = [Math.min(grid.wide, type * tile.wide * 1.25), Math.min(grid.tall, type * Math.max(tile.tall * 1.3, 2.2))];
  return { form: tile.form, "card-width": px(wide), cell: px(tall), figure: `${type}px` };
}

/** Sizes hold until the fourth meld and the fifth card, so that the first few do not each move the rest. */
function planMelds(box, room) {
  const lengths = Array.from(box.querySelectorAll(".meld"), (meld) => meld.querySelectorAll(".meld__card").length);
  const count = Math.max(lengths.length, 3);
  return planFans(count, lengths, room) ?? planTiles(count, room);
}

// The size of each box, as the browser last told it. Asking would have the page laid out once more for every change.
const rooms = new Map();
let shortSide;

export function fit() {
  for (const [box, { width, height }] of rooms) {
    const room = { width, height, largest: shortSide * (faces() === LARGE ? 0.19 : 0.16) + 10 };
    if (width <= 0) continue;
    const { form = "hand", lie = "", ...sizes } = (box.matches(".hand-box") ? planHand : planMelds)(box, room);
    if (box.dataset.form !== form || box.dataset.lie !== lie) Object.assign(box.dataset, { form, lie });
    for (const [name, value] of Object.entries(sizes)) box.style.setProperty(`--${name}`, value);
  }
}

/** Fits again if a box has changed its size. Whatever is about to measure cards calls this first. */
export function refit() {
  const was = JSON.stringify([shortSide, ...rooms.values()]);
  shortSide = Math.min(innerWidth, innerHeight);
  for (const box of rooms.keys()) rooms.set(box, { width: box.clientWidth - 0.5, height: box.clientHeight - 0.5 });
  if (JSON.stringify([shortSide, ...rooms.values()]) !== was) fit();
}

const resizing = new ResizeObserver(refit);

/** Finds the boxes, when there are new ones. */
export function keepFitted() {
  resizing.disconnect();
  rooms.clear();
  for (const box of document.querySelectorAll(".hand-box, .meld-box")) {
    rooms.set(box, { width: 0 });
    resizing.observe(box);
  }
  refit();
}

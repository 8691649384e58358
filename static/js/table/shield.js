// Many people tap twice. By the second tap the first has changed the table, and the pile or a Cancel button may be
// under the finger. So for a moment an unseen shield lies where the finger was.

export const DOUBLE_TAP = 600;

const shield = Object.assign(document.createElement("div"), { className: "shield" });
let timer;

const lower = () => shield.remove();
const putOnTop = () => (document.querySelector("dialog[open]") ?? document.body).append(shield);

/** Takes the event of a tap or a click. One made by a key or a screen reader has no place, and needs no shield. */
export function raiseShield({ type, detail, clientX, clientY }) {
  if (type === "click" && !detail) return;
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  putOnTop();
  clearTimeout(timer);
  timer = setTimeout(lower, DOUBLE_TAP);
}

/** A dialog that opens would cover the shield, and one that closes would take it along. */
export function keepShield() {
  if (shield.isConnected) putOnTop();
}

// Listening also makes it a target to a phone, which would otherwise pass the tap to the nearest button.
shield.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("pointerdown", ({ target }) => target === shield || lower(), true);

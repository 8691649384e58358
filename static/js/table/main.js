// The table that is played on. This joins its parts and gives each button its job.

import { startClock } from "./clock.js";
import { keepFitted } from "./fit.js";
import { listenToKeys } from "./keyboard.js";
import { openLine, pending, request } from "./line.js";
import { byId } from "./page.js";
import { paint, paintPointers } from "./paint.js";
import { closePanels, followSheet, listenToPanels, openPanel, showRecap, toggleChat } from "./panels.js";
import { listenToPointer } from "./pointer.js";
import { listenToPreferences, toggleSound } from "./preferences.js";
import { answer, dismiss, dismissHint } from "./prompts.js";
import { adoptHand, afterPush, attend, beforePush } from "./push.js";
import { raiseShield } from "./shield.js";
import { allowSound } from "./sound.js";
import * as turn from "./turn.js";
import { readTable } from "./voice.js";

const JOBS = {
  chat: toggleChat,
  close: closePanels,
  dismiss,
  "go-out": turn.goOut,
  lay: turn.lay,
  read: readTable,
  recap: () => {
    closePanels();
    dismiss();
    showRecap(true);
  },
  sort: turn.sort,
  sound: toggleSound,
  take: () => turn.take(false),
  "take-top": () => turn.take(true),
  undo: turn.undo,
};
const REPEATABLE = ["chat", "sort", "sound", "undo"];

function pressed(event) {
  const button = event.target.closest("[data-do], [data-open], [data-answer], [data-move], [data-send]");
  if (!button?.matches("button")) return;
  const { dataset } = button;
  if (pending && (dataset.move || dataset.send)) return; // It could not be sent, so its panel stays open.
  if (dataset.do) JOBS[dataset.do]();
  if (dataset.open) openPanel(dataset.open);
  if ("answer" in dataset) answer(dataset.answer);
  if ((dataset.move || dataset.send) && !("stays" in dataset)) closePanels();
  if (dataset.move) turn.send([JSON.parse(dataset.move)]);
  if (dataset.send) request(JSON.parse(dataset.send));
  if (!REPEATABLE.includes(dataset.do)) raiseShield(event);
}

adoptHand();
paint();
keepFitted();
startClock();
attend();
followSheet();
showRecap();
allowSound();
listenToPointer();
listenToKeys();
listenToPanels();
listenToPreferences();
document.addEventListener("click", pressed);
byId("recap").addEventListener("click", dismiss);
byId("hint").addEventListener("click", dismissHint);
byId("hint").addEventListener("htmx:afterSwap", dismiss);
document.addEventListener("htmx:afterSettle", paintPointers);
openLine({ beforePush, afterPush });

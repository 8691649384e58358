// The table that is played on. This joins its parts and gives each button its job.

import { startClock } from "./clock.js";
import { openConnection, pending, request } from "./connection.js";
import { keepFitted } from "./fit.js";
import { listenToKeys } from "./keyboard.js";
import { markFresh } from "./melds.js";
import { keepHolding } from "./memory.js";
import { byId } from "./page.js";
import { paint, watchPrompts } from "./paint.js";
import { closePanels, followSheet, listenToPanels, lookAtSide, openPanel, toggleChat } from "./panels.js";
import { listenToPointer } from "./pointer.js";
import { listenToPreferences, toggleSound } from "./preferences.js";
import { answer, dismiss, dismissHint } from "./prompts.js";
import { adoptHand, afterPush, attend, beforePush } from "./push.js";
import { raiseShield } from "./shield.js";
import { allowSound } from "./sound.js";
import * as staging from "./staging.js";
import * as turn from "./turn.js";
import { readTable } from "./voice.js";

const JOBS = {
  chat: toggleChat,
  close: closePanels,
  dismiss,
  follow: turn.follow,
  "go-out": turn.goOut,
  insist: turn.insist,
  lay: turn.lay,
  "pick-all": staging.pickWholeStacks,
  read: readTable,
  side: (button) => lookAtSide(button.closest(".side")),
  sort: staging.sort,
  sound: toggleSound,
  take: () => turn.take(false),
  "take-top": () => turn.take(true),
  "think-again": (button) => turn.thinkAgain(button.dataset),
  undo: staging.undo,
};
const REPEATABLE = ["chat", "sort", "sound", "undo"];

function pressed(event) {
  const button = event.target.closest("button:is([data-do], [data-open], [data-answer], [data-move], [data-send])");
  if (!button) {
    if (event.target.closest("#hint") && !event.target.closest("a, button")) dismissHint();
    return;
  }
  const { dataset } = button;
  if (pending && (dataset.move || dataset.send)) return; // It could not be sent, so its panel stays open.
  if (dataset.do) JOBS[dataset.do](button);
  if (dataset.open) openPanel(dataset.open);
  if ("answer" in dataset) answer(dataset.answer);
  if ((dataset.move || dataset.send) && !("stays" in dataset)) closePanels();
  if (dataset.move) turn.send([JSON.parse(dataset.move)]);
  if (dataset.send) request(JSON.parse(dataset.send));
  if (!REPEATABLE.includes(dataset.do)) raiseShield(event);
}

adoptHand();
keepHolding();
markFresh();
paint();
keepFitted();
startClock();
attend();
followSheet();
allowSound();
watchPrompts();
listenToPointer();
listenToKeys();
listenToPanels();
listenToPreferences();
document.addEventListener("click", pressed);
byId("hint").addEventListener("htmx:afterSwap", dismiss);
document.addEventListener("htmx:afterSettle", paint);
openConnection({ beforePush, afterPush });

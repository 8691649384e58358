// Soft sounds, made on the spot: no files to fetch.

import { preferences } from "./page.js";

const AFTER_THE_TAP = 250; // Starting the sound takes a while. Safari lets a gesture count for a second.

let audio = null;
let hiss = null;

// Each note is [hertz, starts after, lasts], in seconds.
const TUNES = {
  turn: [[587, 0, 0.5], [880, 0.13, 0.7]],
  canasta: [[523, 0, 0.5], [659, 0.1, 0.5], [784, 0.2, 0.5], [1047, 0.3, 0.9]],
  take: [[330, 0, 0.3], [440, 0.09, 0.45]],
  freeze: [[1568, 0, 0.3], [1319, 0.08, 0.3], [1976, 0.16, 0.6]],
  foot: [[440, 0, 0.3], [554, 0.1, 0.3], [659, 0.2, 0.6]],
  refusal: [[196, 0, 0.22]],
  hurry: [[740, 0, 0.14], [740, 0.22, 0.14]],
  end: [[392, 0, 0.9], [494, 0.16, 0.9], [587, 0.32, 1.3]],
};

function fading(peak, start, length) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(peak, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + length);
  volume.connect(audio.destination);
  return volume;
}

function chime([frequency, after, length], at) {
  const tone = new OscillatorNode(audio, { frequency });
  tone.connect(fading(0.07, at + after, length));
  tone.start(at + after);
  tone.stop(at + after + length);
}

/** A card on cloth: a breath of filtered noise. */
function brush(at) {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate * 0.12, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  }
  const noise = new AudioBufferSourceNode(audio, { buffer: hiss });
  noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 1700, Q: 0.7 })).connect(fading(0.2, at, 0.11));
  noise.start(at);
}

export function sound(name, delay = 0) {
  if (preferences.sound !== "on" || audio?.state !== "running") return;
  const at = audio.currentTime + delay / 1000;
  if (name === "card") brush(at);
  else for (const note of TUNES[name] ?? []) chime(note, at);
}

/** Browsers allow sound only once the person has touched the page. */
export function allowSound() {
  const allow = () => {
    if (preferences.sound !== "on" || !window.AudioContext) return;
    // Without this, the silent mode of an iPad or iPhone mutes the chime of a player who has asked for sound.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    if (!audio) setTimeout(() => (audio ??= new AudioContext()).resume(), AFTER_THE_TAP);
    else if (audio.state !== "running") audio.resume();
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allow);
}

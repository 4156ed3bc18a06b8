// Effects, music and vibration. What cannot be fetched or decoded is silence.

import { build } from "./build.js";

/** One more than this cuts off the oldest. */
const MOST_EFFECTS = 10;
const SAMPLE_RATE = 48_000;
/** In milliseconds. A phone's motor has one strength, so a light tap is a short one. */
const PHONE_VIBRATION = 40;
const GAMEPAD_VIBRATION = 120;

/**
 * A browser gives no sound until the player has done something, so there is none until then.
 * @type {AudioContext | undefined}
 */
let context;
/** @type {Map<string, AudioBuffer>} */
const effects = new Map();
/** @type {AudioBufferSourceNode[]} */
let playing = [];

/** @type {{name: string | undefined, gain: number}} */
let wantedMusic = { name: undefined, gain: 0 };
/** @type {{name: string, volume: GainNode, source: AudioBufferSourceNode} | undefined} */
let music;

/**
 * @param {string} name
 * @returns {Promise<AudioBuffer | null>}
 */
async function load(name) {
  try {
    const response = await fetch(new URL(`sound/${name}.ogg`, import.meta.url));
    // This kind of context needs no tap, so the first tap's own sound is ready for it.
    const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
    return await decoder.decodeAudioData(await response.arrayBuffer());
  } catch (error) {
    console.warn(`The sound ${name} cannot be played.`, error);
    return null;
  }
}

export function prepareSound() {
  for (const name of build().effects) {
    void load(name).then((buffer) => buffer && effects.set(name, buffer));
  }
  // Every tap tries again, since a call or another app can take the device away.
  for (const gesture of ["pointerup", "touchend", "mousedown", "keydown", "gamepadconnected"]) {
    addEventListener(gesture, open, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    void (document.hidden ? context?.suspend() : context?.resume());
  });
}

function open() {
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") {
    void context.resume();
  }
  followWantedMusic();
}

/**
 * @param {string} name
 * @param {number} speed
 * @param {number} gain
 */
export function playEffect(name, speed, gain) {
  const buffer = effects.get(name);
  // Until a gamepad's player has tapped or typed, effects would only pile up unheard.
  if (!context || !buffer || navigator.userActivation?.hasBeenActive === false) {
    return;
  }
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
  source.connect(new GainNode(context, { gain })).connect(context.destination);
  source.addEventListener("ended", () => {
    playing = playing.filter((other) => other !== source);
  });
  source.start();
  playing.push(source);
  if (playing.length > MOST_EFFECTS) {
    playing.shift()?.stop();
  }
}

/**
 * @param {string | undefined} name
 * @param {number} gain
 */
export function setMusic(name, gain) {
  wantedMusic = { name, gain };
  followWantedMusic();
}

/** A decoded tune takes tens of megabytes, so only the one that is playing is kept. */
function followWantedMusic() {
  const { name, gain } = wantedMusic;
  if (music && music.name !== name) {
    // One that is still loading has not started, and cannot be stopped.
    if (music.source.buffer) {
      music.source.stop();
    }
    music = undefined;
  }
  if (music) {
    music.volume.gain.value = gain;
  } else if (context && name) {
    const source = new AudioBufferSourceNode(context, { loop: true });
    const volume = new GainNode(context, { gain });
    source.connect(volume).connect(context.destination);
    music = { name, volume, source };
    void load(name).then((buffer) => {
      if (buffer && music?.source === source) {
        source.buffer = buffer;
        source.start();
      }
    });
  }
}

/** @param {number} strength From 0 to 1. */
export async function vibrate(strength) {
  if ("vibrate" in navigator && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate(PHONE_VIBRATION * strength);
  }
  const effect = { duration: GAMEPAD_VIBRATION, weakMagnitude: strength };
  try {
    for (const gamepad of navigator.getGamepads()) {
      await gamepad?.vibrationActuator?.playEffect("dual-rumble", effect);
    }
  } catch {
    // A gamepad may have no motor, and a page may be denied gamepads altogether.
  }
}

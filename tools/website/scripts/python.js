// Runs a reader's code in worker.js, which is started when it is wanted and replaced if it must be stopped.

import { COURSE } from "./course.js";
import { note } from "./feedback.js";
import { ROOT } from "./links.js";
import { remember, work } from "./store.js";

const STALLED = 60; // seconds in which no byte of the download arrives
const STARTING = 300; // seconds from its last byte
const stopped = (seconds) =>
  note("Your code was stopped.", `It was still running after ${seconds} seconds. Look for a loop that never ends, and then check again.`);
const BROKE = note("Your code made Python stop.", "It may have used too much memory, or called itself without end. Change it, and check again.");
const NOT_LOADED = note("The download of Python failed.", "Your code is kept. Check your connection, and press Check to try again.");
const NOT_STARTED = note("Python was downloaded, but did not start.", "Your code is kept. This device may be short of memory, or its browser may be old. Close other tabs and press Check again, or download the notebook.");

let worker = null;
let loaded = null; // while Python loads, the share of it that has come
let pace = 0; // the seconds that starting took. A slow device gives a check as long.
const waiting = new Set(); // for each check that is under way, the function that shows that share
let queue = Promise.resolve();

export const isAwake = () => worker !== null;

// Why this copy of the site cannot check code, if it cannot.
export function whyNoPython() {
  const instead = "Compare your answer with the solution below, or download the notebook.";
  if (!COURSE.python) return note("Code is not checked here.", `This copy of the site was built without Python. ${instead}`);
  if (location.protocol !== "file:") return null;
  const serve = "To have it checked, run `python -m http.server --bind 127.0.0.1` in that folder, and open the address that it prints.";
  return note("Code is not checked here.", `A browser will not start Python for a site that is opened from a folder. ${instead} ${serve}`);
}

function report(share) {
  loaded = share;
  for (const progress of waiting) progress(share);
}

// The worker's next message that is not news of progress. It rejects with a note.
// `patience` gives the seconds to wait from now, the note for when they pass, and the note for a failure.
function reply(patience) {
  let timer;
  return new Promise((resolve, reject) => {
    const wait = () => (clearTimeout(timer), (timer = setTimeout(reject, 1000 * patience()[0], patience()[1])));
    worker.onerror = () => reject(patience()[2]);
    worker.onmessage = ({ data }) => {
      if (data.failed) return reject(data.failed === "download" ? NOT_LOADED : patience()[2]);
      if (!data.received) return resolve(data);
      report(data.received / COURSE.python.size);
      wait();
    };
    wait();
  }).finally(() => clearTimeout(timer));
}

async function start() {
  report(0);
  worker = new Worker(new URL(`python/worker.js?${COURSE.python.packages}`, ROOT), { type: "module" });
  worker.postMessage(COURSE.python);
  pace = (await reply(() => (loaded < 1 ? [STALLED, NOT_LOADED, NOT_LOADED] : [STARTING, NOT_STARTED, NOT_STARTED]))).seconds;
  loaded = null;
  remember("reader", "last", { python: true });
}

// With no request, it only gets Python ready.
async function runNow(request) {
  try {
    if (!worker) await start();
    if (!request) return;
    worker.postMessage(request);
    const seconds = Math.round(request.seconds * Math.max(1, pace / 4));
    return (await reply(() => [seconds, stopped(seconds), BROKE])).verdict;
  } catch (reason) {
    worker?.terminate();
    worker = loaded = null;
    return reason.heading ? reason : NOT_LOADED;
  }
}

// Gives a verdict, or a note. Checks take turns, so that each has the whole of its time.
export function runCode(request, progress) {
  waiting.add(progress);
  if (loaded !== null) progress(loaded);
  return (queue = queue.then(() => runNow(request)).finally(() => waiting.delete(progress)));
}

// Python loads while a newcomer types their first answer, and for anyone else while they read.
let wasWoken = false;
export function wake() {
  if (!wasWoken && !worker && !whyNoPython()) queue = queue.then(() => runNow(null));
  wasWoken = true;
}

export const wakeIfUsedBefore = () => work.reader.last?.python && wake();

// Runs a reader's code in worker.js, which is started on first use and replaced if it must be stopped.

const STALLED = 60; // seconds in which no byte of the download arrives
const stopped = (seconds) =>
  note("Your code was stopped.", `It was still running after ${seconds} seconds. Look for a loop that never ends, and then check again.`);
const BROKE = note("Your code made Python stop.", "It may have used too much memory, or called itself without end. Change it, and check again.");
const NOT_LOADED = note("The download of Python failed.", "Your code is kept. Check your connection, and press Check to try again.");

let worker = null;
let loaded = null; // while Python loads, the share of it that has come
const waiting = new Set(); // for each check that is under way, the function that shows that share
let queue = Promise.resolve();

// Why this copy of the site cannot check code, if it cannot.
function whyNoPython() {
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
function reply(seconds, tooSlow, failed) {
  let timer;
  return new Promise((resolve, reject) => {
    const wait = () => (clearTimeout(timer), (timer = setTimeout(reject, 1000 * seconds, tooSlow)));
    worker.onerror = () => reject(failed);
    worker.onmessage = ({ data }) => {
      if (data.failed) return reject(failed);
      if (!data.received) return resolve(data.verdict);
      report(data.received / COURSE.python.size);
      wait();
    };
    wait();
  }).finally(() => clearTimeout(timer));
}

async function start() {
  report(0);
  worker = new Worker(new URL("python/worker.js", ROOT), { type: "module" });
  worker.postMessage(COURSE.python);
  await reply(STALLED, NOT_LOADED, NOT_LOADED);
  loaded = null;
}

// With no request, it only gets Python ready.
async function runNow(request) {
  try {
    if (!worker) await start();
    if (!request) return;
    worker.postMessage(request);
    return await reply(request.seconds, stopped(request.seconds), BROKE);
  } catch (reason) {
    worker?.terminate();
    worker = loaded = null;
    return reason.heading ? reason : NOT_LOADED;
  }
}

// Gives a verdict, or a note. Checks take turns, so that each has the whole of its time.
function runCode(request, progress) {
  waiting.add(progress);
  if (loaded !== null) progress(loaded);
  return (queue = queue.then(() => runNow(request)).finally(() => waiting.delete(progress)));
}

// Python loads while the reader types their first answer.
let warmed = false;
function warmUp() {
  if (!warmed && !worker && !whyNoPython()) queue = queue.then(() => runNow(null));
  warmed = true;
}

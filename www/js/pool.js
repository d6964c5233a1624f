// A pool of Web Workers that call wasm exports. Each worker handles one call at a time.

import { ProblemError } from "./problems.js";
import { compileProgram } from "./programs.js";

/** @import { WorkerRequest, WorkerResponse } from "./worker.js" */

// At least 2, so that one long call does not block the others. At most 4, because each may allocate a gigabyte.
const MAX_WORKERS = Math.max(2, Math.min(4, navigator.hardwareConcurrency));
// Wasm memory never shrinks, so only terminating a worker frees it.
const IDLE_TIMEOUT_MS = 10_000;

const WORKER_FAILURE_MESSAGE =
  "The background worker stopped or could not start. It may have run out of memory, " +
  "or this page's content security policy may forbid it (worker-src).";

/** @type {Map<Worker, ReturnType<typeof setTimeout>>} */
const idleWorkers = new Map();
/** @type {Set<() => void>} */
const permitQueue = new Set();
let activeCallCount = 0;
/** @type {string | undefined} */
let loaderUrl;

/**
 * Calls an export off the main thread. Rejects with a `ProblemError`, or with `signal.reason`.
 * @param {"kernel" | "importers"} program
 * @param {string} name
 * @param {unknown[]} args Without the time zone's rules, which the worker appends on demand.
 * @param {AbortSignal} [signal] Dequeues the call, or terminates its worker.
 * @returns {Promise<any>}
 */
export async function callWorker(program, name, args, signal) {
  const module = await compileProgram(program);
  await acquirePermit(signal);
  try {
    signal?.throwIfAborted();
    const response = await sendRequest({ program, module, name, args }, signal);
    if (response.problems) throw new ProblemError(response.problems);
    return response.result;
  } finally {
    releasePermit();
  }
}

/**
 * Resolves once fewer than `MAX_WORKERS` calls are active.
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
function acquirePermit(signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const handleAbort = () => {
      permitQueue.delete(grantPermit);
      reject(signal?.reason);
    };
    const grantPermit = () => {
      signal?.removeEventListener("abort", handleAbort);
      permitQueue.delete(grantPermit);
      activeCallCount++;
      resolve();
    };
    signal?.addEventListener("abort", handleAbort);
    if (activeCallCount < MAX_WORKERS) grantPermit();
    else permitQueue.add(grantPermit);
  });
}

function releasePermit() {
  activeCallCount--;
  const [grantNextPermit] = permitQueue;
  grantNextPermit?.();
}

/**
 * @param {WorkerRequest} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<WorkerResponse>}
 */
async function sendRequest(request, signal) {
  const worker = takeIdleWorker() ?? spawnWorker();
  let handleAbort = () => {};
  try {
    /** @type {WorkerResponse} */
    const response = await new Promise((resolve, reject) => {
      handleAbort = () => reject(signal?.reason);
      signal?.addEventListener("abort", handleAbort);
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
        event.preventDefault();
        reject(new ProblemError(WORKER_FAILURE_MESSAGE));
      };
      worker.postMessage(request);
    });
    if (response.crashed) terminateWorker(worker);
    else idleWorkers.set(worker, setTimeout(terminateWorker, IDLE_TIMEOUT_MS, worker));
    return response;
  } catch (error) {
    terminateWorker(worker);
    throw error;
  } finally {
    signal?.removeEventListener("abort", handleAbort);
  }
}

/** Takes the most recently used idle worker, so that the others can time out. */
function takeIdleWorker() {
  const worker = [...idleWorkers.keys()].pop();
  if (worker) {
    clearTimeout(idleWorkers.get(worker));
    idleWorkers.delete(worker);
  }
  return worker;
}

/** @param {Worker} worker */
function terminateWorker(worker) {
  idleWorkers.delete(worker);
  worker.terminate();
}

function spawnWorker() {
  try {
    if (new URL(import.meta.url).origin === origin) {
      return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    }
    // A worker script must have the page's origin, which a blob URL has. The imported module replaces this `onmessage`.
    const workerUrl = JSON.stringify(import.meta.resolve("./worker.js"));
    const loaderSource = `onmessage = (event) => import(${workerUrl}).then(() => onmessage(event), reportError);`;
    loaderUrl ??= URL.createObjectURL(new Blob([loaderSource], { type: "text/javascript" }));
    return new Worker(loaderUrl);
  } catch {
    throw new ProblemError(WORKER_FAILURE_MESSAGE);
  }
}

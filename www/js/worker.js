// The entry point of a Web Worker in pool.js: calls one wasm export for each message.

import { ProblemError, messageOf } from "./problems.js";
import { CrashError, callExport, compileProgram } from "./programs.js";

/** @import { Problem } from "../types/results.js" */
/** @import { Program } from "./programs.js" */
/** @typedef {{ program: Program, module: WebAssembly.Module, name: string, args: unknown[] }} WorkerRequest */
/** @typedef {{ result?: unknown, problems?: Problem[], crashed?: boolean }} WorkerResponse */

self.onmessage = async (/** @type {MessageEvent<WorkerRequest>} */ { data: { program, module, name, args } }) => {
  try {
    await compileProgram(program, module);
    const result = await callExport(program, name, args);
    const buffers = [result].flat().flatMap((part) => (ArrayBuffer.isView(part) ? [part.buffer] : []));
    self.postMessage({ result }, { transfer: [...new Set(buffers)] });
  } catch (error) {
    const { problems } = error instanceof ProblemError ? error : new ProblemError(messageOf(error));
    self.postMessage({ problems, crashed: error instanceof CrashError });
  }
};

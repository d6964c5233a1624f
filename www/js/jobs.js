// Builds job records from the kernel's flat table. `JobTable` in crates/bindings writes the fields in this order.

/** @import { Job, Outcome } from "../types/results.js" */

/**
 * @param {{ numbers: Float64Array, namesJson: string, sourceNames: string[], outcomeNames: Outcome[] }} table
 * @returns {Job[]}
 */
export function decodeJobs({ numbers, namesJson, sourceNames, outcomeNames }) {
  let offset = 0;
  const readNumber = () => numbers[offset++];
  const readNullable = () => {
    const number = readNumber();
    return Number.isNaN(number) ? null : number;
  };
  const readSlices = () => {
    const slices = new Array(readNumber());
    for (let index = 0; index < slices.length; index++) {
      slices[index] = { worker: readNumber(), start: readNumber(), end: readNumber() };
    }
    return slices;
  };

  /** @type {string[]} */
  const names = JSON.parse(namesJson);
  return names.map((name, id) => ({
    id,
    name,
    source: sourceNames[readNumber()],
    copy: readNumber(),
    due: readNumber(),
    size: readNumber(),
    start: readNullable(),
    finish: readNullable(),
    outcome: outcomeNames[readNumber()],
    attempts: readNumber(),
    slices: readSlices(),
    input_age: readNullable(),
  }));
}

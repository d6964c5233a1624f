// The error type of the API, and the conversion of its arguments to JSON.

/** @import { Problem } from "../types/results.js" */

/** The only kind of error that Schedlab rejects with. */
export class ProblemError extends Error {
  /** @param {Problem[] | string} problems A string is a message about the input as a whole. */
  constructor(problems) {
    const list = typeof problems === "string" ? [{ path: "", message: problems }] : problems;
    super(list.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n"));
    this.problems = list;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Like `JSON.stringify`, but throws a `ProblemError` at the path of a value that it would drop or turn into null or
 * `{}`. A property that is `undefined` counts as omitted.
 * @param {unknown} root
 * @param {string} [rootPath] The path of `root` in a problem.
 * @returns {string}
 */
export function toJson(root, rootPath = "") {
  /** The objects that enclose the current value, outermost first. @type {{ object: unknown, segment: string | number }[]} */
  const ancestors = [];

  /** @type {(this: unknown, key: string, value: unknown) => unknown} */
  function checkValue(key, value) {
    const isArrayItem = Array.isArray(this);
    const description = value === undefined && !isArrayItem ? null : describeNonJsonValue(value);
    if (description === null && typeof value !== "object") return value;

    while (ancestors.length > 0 && ancestors.at(-1)?.object !== this) ancestors.pop();
    ancestors.push({ object: value, segment: isArrayItem ? Number(key) : key });
    if (description === null) return value;
    const path = ancestors.slice(1).reduce((parentPath, { segment }) => appendSegment(parentPath, segment), rootPath);
    throw new ProblemError([{ path, message: `must be a JSON value, not ${description}` }]);
  }

  try {
    return JSON.stringify(root, checkValue) ?? "null";
  } catch (error) {
    throw error instanceof ProblemError ? error : new ProblemError(`cannot be converted to JSON: ${messageOf(error)}`);
  }
}

/**
 * @param {string} path
 * @param {string | number} segment A property name or an array index.
 */
function appendSegment(path, segment) {
  if (typeof segment === "number") return `${path}[${segment}]`;
  return path ? `${path}.${segment}` : segment;
}

/**
 * Returns null if JSON can represent `value`.
 * @param {unknown} value
 */
function describeNonJsonValue(value) {
  switch (typeof value) {
    case "string":
    case "boolean":
      return null;
    case "number":
      return Number.isFinite(value) ? null : String(value);
    case "undefined":
      return "undefined";
    case "object": {
      const tag = Object.prototype.toString.call(value);
      if (tag === "[object Object]" || tag === "[object Array]" || value === null) return null;
      return `an instance of ${tag.slice("[object ".length, -1)}`;
    }
    default:
      return `a ${typeof value}`;
  }
}

/** @param {unknown} scenario An object, or JSON text. */
export const scenarioText = (scenario) => (typeof scenario === "string" ? scenario : toJson(scenario));

// A link's fragment is "#1." and then base64url of the zlib-compressed state: `{scenario, variants?, view?, …}`.
// Published links depend on this format. The zlib checksum detects corruption.

import { ProblemError } from "./problems.js";

const FORMAT_VERSION = 1;
const MAX_STATE_BYTES = 1_000_000;
// Deflate expands by a factor of up to 1,000, and a browser inflates each input chunk whole. Small chunks bound the memory.
const INFLATE_CHUNK_BYTES = 1024;

const CORRUPT_LINK_MESSAGE = "This link is damaged or cut off. Check that all of it was copied.";

/**
 * @param {string} stateText
 * @returns {Promise<string>} The fragment, with its "#".
 */
export async function encodeLink(stateText) {
  const stateBytes = new TextEncoder().encode(JSON.stringify(JSON.parse(stateText)));
  if (stateBytes.length > MAX_STATE_BYTES) {
    throw new ProblemError("This scenario is too large for a link, which holds 1 MB. Share it as a file.");
  }
  const stream = new Response(stateBytes).body?.pipeThrough(new CompressionStream("deflate"));
  const compressed = await new Response(stream).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(compressed), (byte) => String.fromCharCode(byte)).join(""));
  return `#${FORMAT_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} fragment With or without its "#".
 * @returns {Promise<string>} The state: JSON text that holds an object.
 */
export async function decodeLink(fragment) {
  const [, version, base64url] = /^#?(\d+)(?:\.|$)(.*)$/s.exec(fragment) ?? [];
  if (!version) throw new ProblemError(`This link holds no scenario. One that does has "#${FORMAT_VERSION}." in it.`);
  if (Number(version) > FORMAT_VERSION) {
    throw new ProblemError(`This link is from a newer Schedlab: it has format ${version}, and this one reads ${FORMAT_VERSION}.`);
  }
  try {
    const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    const stateText = await inflateText(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
    if (Number(version) === FORMAT_VERSION && Object.getPrototypeOf(JSON.parse(stateText)) === Object.prototype) return stateText;
  } catch (error) {
    if (error instanceof ProblemError) throw error;
  }
  throw new ProblemError(CORRUPT_LINK_MESSAGE);
}

/** @param {Uint8Array} compressed */
async function inflateText(compressed) {
  let offset = 0;
  const input = new ReadableStream({
    pull(controller) {
      if (offset < compressed.length) controller.enqueue(compressed.subarray(offset, (offset += INFLATE_CHUNK_BYTES)));
      else controller.close();
    },
  });
  const reader = input.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let byteCount = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    byteCount += next.value.length;
    if (byteCount > MAX_STATE_BYTES) {
      await reader.cancel();
      throw new ProblemError("This link unpacks to more than the 1 MB that a link may hold. Ask for the scenario as a file.");
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

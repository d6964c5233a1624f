import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { ticks } from "../scenarios.js";
import { assertProblem, importFromSite, schedlab } from "./dist.js";

const { fromLink, simulate, toLink } = schedlab;
const { encodeLink, decodeLink } = await importFromSite("js/link.js");
const BASE_URL = "https://example.org/schedlab/";
const createLink = (content) => `${BASE_URL}#1.${deflateSync(content).toString("base64url")}`;

// Made with Python's zlib. Links like these are published: add to this file, and never change or remove one.
const SAMPLES = JSON.parse(readFileSync(new URL("links-format-1.json", import.meta.url), "utf8"));

for (const { fragment, scenario, summary } of SAMPLES) {
  test(`the format 1 link to "${scenario.sources[0].name}" still opens, and gives its result`, async () => {
    assert.deepEqual(await fromLink(BASE_URL + fragment), scenario);
    const { jobs, makespan } = (await simulate(scenario)).summary;
    assert.deepEqual({ jobs, makespan }, summary);
  });
}

test("a link is zlib in base64url, holds the version, and replaces the base's fragment", async () => {
  const [base, payload] = (await toLink(JSON.stringify(ticks(2), null, 2), new URL(`${BASE_URL}?a=1#/lessons`))).split("#1.");
  assert.equal(base, `${BASE_URL}?a=1`);
  assert.match(payload, /^[\w-]+$/);
  assert.equal(`${inflateSync(Buffer.from(payload, "base64url"))}`, JSON.stringify({ scenario: { version: 1, ...ticks(2) } }));
});

test("a round trip preserves every bit of a number", async () => {
  const sources = [{ name: "a", jobs: [{ size: 1 }], fail: 0.18278294809473059 }];
  assert.deepEqual((await fromLink(await toLink({ sources }, BASE_URL))).sources, sources);
});

test("a round trip gives identical results", async () => {
  const sources = [{ name: "naïve 🙂", trigger: { gap: { exponential: { mean: 1 / 3 } } }, count: 200, size: 0.1 + 0.2 }];
  const scenario = { seed: 2 ** 32 - 1, sources };
  assert.deepEqual(await simulate(await fromLink(await toLink(scenario, BASE_URL))), await simulate(scenario));
});

test("a link expands a `like` preset", async () => {
  const sources = [{ name: "job", like: "kubernetes-replace", trigger: { every: 60 }, count: 2, size: 1 }];
  const [source] = (await fromLink(await toLink({ sources }, BASE_URL))).sources;
  assert.deepEqual([source.like, source.overlap], ["kubernetes-replace", "prefer_new"]);
});

test("toLink rejects an invalid scenario", () => assertProblem(toLink(ticks(1, { workers: NaN }), BASE_URL), "workers"));

test("toLink requires a base URL", () => assertProblem(toLink(ticks(1)), "baseUrl"));

test("a link truncated at any length is rejected", async () => {
  const { fragment } = SAMPLES[0];
  for (let length = 2; length < fragment.length; length++) {
    await assertProblem(fromLink(BASE_URL + fragment.slice(0, length)), "", /damaged or cut off/);
  }
});

test("a link with a changed character is rejected", async () => {
  const { fragment } = SAMPLES[0];
  // The last character has unused bits.
  for (let index = 3; index < fragment.length - 1; index++) {
    const changed = [...fragment].with(index, fragment[index] === "_" ? "A" : "_").join("");
    await assertProblem(fromLink(BASE_URL + changed), "", /damaged/);
  }
});

test("a link that holds no state is rejected", async () => {
  for (const content of ["", "hello", "null", "[]", "7"]) await assertProblem(fromLink(createLink(content)), "", /damaged/);
  for (const url of [BASE_URL, `${BASE_URL}#/lessons/jitter/2`, createLink("{}")]) await assertProblem(fromLink(url), "", /no scenario/);
});

test("a newer link format is rejected with its version", () => assertProblem(fromLink(`${BASE_URL}#2.abc`), "", /newer.*format 2/));

test("a link holds 1 MB and no more", async () => {
  const createState = (bytes) => `{"a":"${"x".repeat(bytes - 8)}"}`;
  assert.equal((await decodeLink(await encodeLink(createState(1_000_000)))).length, 1_000_000);
  await assertProblem(encodeLink(createState(1_000_001)), "", /too large for a link.*file/);
  await assertProblem(fromLink(createLink(createState(1_000_001))), "", /more than the 1 MB/);
});

test("decompression stops at the limit, before it reaches the link's damaged end", () =>
  assertProblem(fromLink(createLink(Buffer.alloc(30e6)).slice(0, -8)), "", /more than the 1 MB/));

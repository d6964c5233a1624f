// Functions that schedlab.js exports. Each rejects with an Error whose `problems` is [{path, message}].

import type { Result } from "./results.js";
import type { Scenario } from "./scenario.js";
import type { FindOptions, Report, SweepOptions } from "./study.js";
import type { SvgOptions } from "./svg.js";

/** Runs a scenario, given as an object or as JSON text. */
export function simulate(scenario: Scenario | string, options?: { jobs?: true }): Promise<Result>;
/** With `jobs: false` the run keeps no per-job records, and is much faster. */
export function simulate(scenario: Scenario | string, options: { jobs: boolean }): Promise<Omit<Result, "jobs"> & Partial<Result>>;

/** Measures a metric at many values of one setting, each over many seeds. */
export function sweep(scenario: Scenario | string, options: SweepOptions): Promise<Report>;

/** Finds the smallest or largest value of a setting that keeps a metric within a limit and loses no job. */
export function find(scenario: Scenario | string, options: FindOptions): Promise<Report>;

/** Renders a run as an SVG document. */
export function renderSvg(scenario: Scenario | string, options?: SvgOptions): Promise<string>;

/** Creates a link that opens the scenario in the playground at `baseUrl`. */
export function toLink(scenario: Scenario | string, baseUrl: string | URL): Promise<string>;

/** Decodes the scenario in a link. */
export function fromLink(url: string | URL): Promise<Scenario>;

// <sched-lab> in a host page: on a second origin, under a strict content security policy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { decodeLink } from "../../www/js/link.js";
import { ticks } from "../scenarios.js";
import { assertAccessible, createFigureHtml, waitForResult, openHostPage, openPage, serveSite, createStrictPolicy } from "./harness.js";
import { waitForValue } from "./playground.js";

const LOADER_FILES = ["js/element.js", "js/figure-metadata.js", "js/problems.js", "schedlab.js"];
const SPACER = '<p><svg height="5000"></svg></p>';
const HOSTILE_CSS = `* { font: italic 40px/3 cursive !important; letter-spacing: 9px !important; text-transform: uppercase !important }
  div, canvas, button, input, p, span { display: none !important }`;

const waitForMakespan = async (figure) => (await waitForResult(figure)).summary.makespan;

/** Whether the page requests an animation frame or a timer during the next 20 frames. */
function requestsCallbacks(page) {
  return page.evaluate(async () => {
    const originals = { requestAnimationFrame, setTimeout, setInterval };
    let requestCount = 0;
    for (const [name, original] of Object.entries(originals)) {
      window[name] = (...args) => {
        requestCount++;
        return original(...args);
      };
    }
    for (let frame = 0; frame < 20; frame++) await new Promise((resolve) => originals.requestAnimationFrame.call(window, resolve));
    Object.assign(window, originals);
    return requestCount > 0;
  });
}

/** Resolves after the page has laid out and painted its pending changes. */
const waitForPaint = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

test("twelve figures run independently under hostile styles", async (t) => {
  const counts = Array.from({ length: 12 }, (_, i) => i + 2);
  const body = `<link rel="stylesheet" href="host.css">${counts.map((count) => createFigureHtml(ticks(count))).join("")}`;
  const { page } = await openHostPage(t, body, { files: { "host.css": HOSTILE_CSS } });
  const figures = await page.locator("sched-lab").all();
  for (const [i, figure] of figures.entries()) {
    await figure.scrollIntoViewIfNeeded();
    assert.equal(await waitForMakespan(figure), 2 * counts[i]);
  }
  await figures[11].evaluate((figure) => figure.set("workers", 2));
  assert.equal(await waitForMakespan(figures[11]), 14);
  assert.equal(await page.locator("sched-lab").evaluateAll((all) => all.flatMap((figure) => figure.results).length), 0);

  const canvas = figures[11].locator("canvas").first();
  assert.ok(await canvas.isVisible());
  const inherited = await canvas.evaluate((node) => ["fontStyle", "letterSpacing", "textTransform"].map((name) => getComputedStyle(node)[name]));
  assert.deepEqual(inherited, ["normal", "normal", "none"]);
});

for (const width of [1280, 390]) {
  test(`at ${width} px a figure shows its fallback content until it nears the viewport, and loads without a layout shift`, async (t) => {
    const figureWithText = createFigureHtml(ticks(3)).replace("</sched-lab>", "<em>Three jobs</em></sched-lab>");
    const { page, site } = await openHostPage(t, `${SPACER}${figureWithText}`, { width });
    await page.waitForLoadState("networkidle");
    assert.deepEqual(site.servedFiles.map(({ name }) => name).sort(), LOADER_FILES);
    assert.ok(await page.getByText("Three jobs").isVisible());
    const readPageSize = () => page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    const before = await readPageSize();

    await page.locator("sched-lab").scrollIntoViewIfNeeded();
    assert.equal(await waitForMakespan(page.locator("sched-lab")), 6);
    assert.ok(await page.getByText("Three jobs").isHidden());
    assert.deepEqual(await readPageSize(), before);
    assert.deepEqual(site.servedFiles.filter(({ name }) => /^(app|importers|kernel|zones|js.pool)/.test(name)), []);
  });
}

test("the height attribute and CSS both set the height", async (t) => {
  const body = `<link rel="stylesheet" href="host.css">${createFigureHtml(ticks(1), 'height="333"')}${createFigureHtml(ticks(1), 'class="short"')}`;
  const { page } = await openHostPage(t, body, { files: { "host.css": ".short { height: 222px }" } });
  await waitForResult(page.locator(".short"));
  assert.deepEqual(await page.locator("sched-lab #figure").evaluateAll((all) => all.map((node) => node.offsetHeight)), [333, 222]);
});

test("a figure requests frames only while it plays, is in the viewport and is connected", async (t) => {
  const { page } = await openHostPage(t, createFigureHtml(ticks(500)) + SPACER);
  await waitForResult(page.locator("sched-lab"));
  const figure = await page.locator("sched-lab").elementHandle();
  await figure.evaluate((element) => element.seek(0).then(() => element.play()));
  const waitForActivity = (isActive) => waitForValue(() => requestsCallbacks(page), isActive);
  // Playback takes 25 s, which is longer than a wait's timeout, so its end cannot be mistaken for a suspension.
  await waitForActivity(true);
  await page.evaluate(() => scrollTo(0, 4000));
  await waitForActivity(false);
  await page.evaluate(() => scrollTo(0, 0));
  await waitForActivity(true);
  await figure.evaluate((element) => element.seek(0).then(() => element.pause()));
  await waitForActivity(false);
  await figure.evaluate((element) => element.play().then(() => element.remove()));
  assert.equal(await requestsCallbacks(page), false);
});

test("playback redraws only the animated queue", async (t) => {
  const { page } = await openHostPage(t, createFigureHtml(ticks(500)));
  await waitForResult(page.locator("sched-lab"));
  const listRedrawnCharts = () =>
    page.evaluate(async () => {
      const { prototype } = CanvasRenderingContext2D;
      const { clearRect } = prototype;
      const classNames = new Set();
      prototype.clearRect = function (...args) {
        classNames.add(this.canvas.parentNode.className);
        clearRect.apply(this, args);
      };
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      prototype.clearRect = clearRect;
      return [...classNames];
    });
  await waitForValue(listRedrawnCharts, ["chart queue"]);
});

test("a figure can be removed and reinserted, even while it loads", async (t) => {
  const { page } = await openHostPage(t, createFigureHtml(ticks(3)));
  const figure = page.locator("sched-lab");
  await waitForResult(figure);
  const canvases = await figure.locator("canvas").count();
  await figure.evaluate((element) => {
    for (let i = 0; i < 5; i++) {
      element.parentNode.prepend(element);
      element.play();
    }
  });
  assert.equal(await waitForMakespan(figure), 6);
  assert.equal(await figure.locator("canvas").count(), canvases);
});

test("a scenario property set before the element is upgraded, and later, is shown", async (t) => {
  const { page } = await openHostPage(t, "");
  await page.evaluate((scenario) => {
    const element = document.implementation.createHTMLDocument().createElement("sched-lab");
    document.body.append(Object.assign(element, { scenario }));
  }, ticks(3));
  const figure = page.locator("sched-lab");
  assert.equal(await waitForMakespan(figure), 6);
  await figure.evaluate((element, scenario) => (element.scenario = scenario), JSON.stringify(ticks(4)));
  assert.equal((await waitForResult(figure)).scenario.sources[0].count, 4);
});

test("a later src supersedes one that is still loading", async (t) => {
  const files = { "first.json": JSON.stringify(ticks(1)), "last.json": JSON.stringify(ticks(3)) };
  const { page } = await openHostPage(t, '<sched-lab src="first.json"></sched-lab>', { files });
  const figure = page.locator("sched-lab");
  assert.equal(await waitForMakespan(figure), 2);
  const { promise: slowRoute, resolve: resolveSlowRoute } = Promise.withResolvers();
  await page.route("**/slow.json", (route) => resolveSlowRoute(route));
  const slowRequestFailure = page.waitForEvent("requestfailed", (request) => request.url().endsWith("slow.json"));
  await figure.evaluate((element) => element.setAttribute("src", "slow.json"));
  const route = await slowRoute;
  await figure.evaluate((element) => element.setAttribute("src", "last.json"));
  assert.equal(await waitForMakespan(figure), 6);
  await route.fulfill({ json: ticks(2) });
  await slowRequestFailure;
  await waitForPaint(page);
  assert.deepEqual(await figure.evaluate((element) => element.results), []);
});

test("a figure shows its own problem, and the other figures still run", async (t) => {
  const body = `<sched-lab height="150" src="gone.json"></sched-lab><sched-lab height="150"></sched-lab>
    ${createFigureHtml(ticks(1, { wrkers: 2 }), 'height="150"')}${createFigureHtml(ticks(3), 'id="good"')}`;
  const { page } = await openHostPage(t, body, { expectedErrors: [/404/] });
  for (const [i, problem] of [/gone\.json.*404/, /has no scenario/, /wrkers/].entries()) {
    await page.locator("sched-lab").nth(i).getByText(problem).first().waitFor();
  }
  assert.equal(await waitForMakespan(page.locator("#good")), 6);
});

test("an unknown source or view is reported, and set() changes the same jitter as the slider", async (t) => {
  const polled = ticks(3, { dispatch: "poll", poll: { interval: 2 } });
  const { page } = await openHostPage(t, createFigureHtml(polled, 'source="nobody"'));
  const figure = page.locator("sched-lab");
  await waitForResult(figure);
  await figure.getByText('"nobody" is not the name of a source').waitFor();
  await figure.evaluate((figure) => figure.set("jitter", 1));
  assert.equal((await waitForResult(figure)).scenario.poll.jitter, 1);
  await figure.evaluate((figure) => figure.setAttribute("views", "gannt"));
  await figure.getByText('"gannt" is not one of').waitFor();
});

test("a view named like a property of Object is reported as unknown, and has no height", async (t) => {
  const body = ["constructor", "__proto__", "none"].map((views) => createFigureHtml(ticks(3), `views="${views}" controls="none"`));
  const { page } = await openHostPage(t, body.join(""));
  await page.getByText('"constructor" is not one of').waitFor();
  const heights = await page.locator("sched-lab").evaluateAll((figures) => figures.map((figure) => figure.offsetHeight));
  assert.deepEqual(heights, [48, 48, 48]);
});

test("compare=sizes follows the job size", async (t) => {
  const { page } = await openHostPage(t, createFigureHtml(ticks(3), 'compare="sizes=constant,exponential"'));
  const figure = page.locator("sched-lab");
  await waitForResult(figure);
  await figure.evaluate((element) => element.set("size", "5s"));
  const { variants } = await waitForResult(figure);
  assert.deepEqual(variants.map(({ scenario }) => scenario.sources[0].size), ["5s", { exponential: { mean: "5s" } }]);
});

test("no chart is stretched to fill a box with a fractional height", async (t) => {
  const { page } = await openHostPage(t, [601, 613, 627].map((height) => createFigureHtml(ticks(3), `height="${height}"`)).join(""));
  for (const figure of await page.locator("sched-lab").all()) {
    await figure.scrollIntoViewIfNeeded();
    await waitForResult(figure);
    await waitForPaint(page);
    const spareRows = await figure.locator("canvas").evaluateAll((all) => all.map((it) => it.height - it.getBoundingClientRect().height));
    assert.ok(Math.min(...spareRows) >= 0, `${spareRows}`);
  }
});

test("a figure whose code cannot be fetched shows the error, and retries on its next use", async (t) => {
  const { page } = await openHostPage(t, SPACER + createFigureHtml(ticks(3)), { expectedErrors: [/Failed to load resource/] });
  await page.route("**/embed_bg.wasm", (route) => route.abort(), { times: 1 });
  const figure = page.locator("sched-lab");
  await figure.scrollIntoViewIfNeeded();
  await figure.getByRole("alert").getByText("embed_bg.wasm").waitFor();
  await figure.evaluate((element) => element.play());
  assert.equal(await waitForMakespan(figure), 6);
});

test("a second copy of the module loads and simulates", async (t) => {
  const { page, site } = await openHostPage(t, "");
  const simulateMakespan = async ([url, scenario]) => (await (await import(url)).simulate(scenario)).summary.makespan;
  assert.equal(await page.evaluate(simulateMakespan, [`${site.url}schedlab.js?again`, ticks(3)]), 6);
});

const OPENING = readFileSync(new URL("../../www/scenarios/opening.json", import.meta.url), "utf8");
const TYPICAL_ATTRIBUTES = [
  "",
  'controls="none" views="queue length"',
  'controls="workers=2,4,8,16 jitter" views="gantt length"',
  'controls="workers, jitter, overlap" views="sentence gantt figures"',
  'controls="order" views="jobs waits table"',
  'controls="none" views="gantt" compare="overlap"',
  'compare="workers=3,5,8"',
  'controls="none" views="queue waits" compare="workers=3,8"',
  `controls="jitter" views="sentence gantt" compare='[{"label": "As it is"}, {"label": "More, sooner", "set": {"workers": 8, "order": "sjf"}}]'`,
];

for (const width of [720, 600, 360, 300]) {
  test(`at ${width} px the reserved height fits typical figures`, async (t) => {
    const body = TYPICAL_ATTRIBUTES.map((attributes) => `<sched-lab src="opening.json" autoplay="false" ${attributes}></sched-lab>`);
    const { page } = await openHostPage(t, body.join(""), { width: width + 16, height: 8000, files: { "opening.json": OPENING } });
    for (const [i, figure] of (await page.locator("sched-lab").all()).entries()) {
      await waitForResult(figure);
      const { overflow, stretch } = await figure.locator("#figure").evaluate((box) => {
        const charts = [...box.querySelectorAll(".chart")];
        const sumOver = (measure) => charts.reduce((sum, chart) => sum + measure(chart), 0);
        const stretch = sumOver((chart) => chart.offsetHeight) / sumOver((chart) => +chart.style.getPropertyValue("--height"));
        return { overflow: box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth, stretch };
      });
      assert.equal(overflow, 0, TYPICAL_ATTRIBUTES[i]);
      assert.ok(stretch > 0.6 && stretch < 1.5, `the charts are ${stretch} of their preferred height: ${TYPICAL_ATTRIBUTES[i]}`);
    }
  });
}

for (const [where, count] of [["on the page", 4], ["in a worker", 100_000]]) {
  test(`commands given before the first run ${where} take effect`, async (t) => {
    const { page } = await openHostPage(t, SPACER + createFigureHtml(ticks(count)) + createFigureHtml(ticks(count), 'autoplay="false"'));
    const [first, second] = await page.locator("sched-lab").all();
    await first.evaluate((figure, half) => Promise.all([figure.set("workers", 2), figure.seek(half), figure.pause()]), (count + 1) / 2);
    await second.evaluate((figure) => figure.play());
    assert.equal(await waitForMakespan(first), count + 1);
    await first.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.equal(await first.getByRole("slider", { name: "Playhead" }).inputValue(), "500");
    await second.getByRole("button", { name: "Pause" }).waitFor();
  });
}

test("attributes change a running figure, and keep the reader's changes", async (t) => {
  const { page } = await openHostPage(t, createFigureHtml(ticks(3)));
  const figure = page.locator("sched-lab");
  await waitForResult(figure);
  await figure.getByRole("slider", { name: "Workers" }).press("ArrowRight");
  assert.equal(await waitForMakespan(figure), 4);
  await figure.evaluate((element) => element.setAttribute("compare", "size=1,3"));
  assert.deepEqual((await waitForResult(figure)).variants.map(({ summary }) => summary.makespan), [3, 6]);
  await figure.evaluate((element) => element.setAttribute("views", "gant"));
  await figure.getByRole("alert").getByText('"gant" is not one of').waitFor();
});

/** Waits until the Gantt chart has a pixel of this colour. */
async function waitForColor(figure, rgb) {
  const canvas = await figure.locator(".gantt canvas").elementHandle();
  const hasColor = ([node, expected]) => node.getContext("2d").getImageData(0, 0, node.width, node.height).data.join().includes(`${expected},255`);
  await figure.page().waitForFunction(hasColor, [canvas, rgb], { polling: 100 });
}

test("a figure takes its theme from the page or its attribute, and its colours from custom properties", async (t) => {
  const css = `.night { color-scheme: dark } .own { --schedlab-background: rgb(1, 2, 3); --schedlab-color-1: rgb(201, 22, 133); --schedlab-font: monospace }`;
  const body = `<link rel="stylesheet" href="host.css">${createFigureHtml(ticks(3), 'autoplay="false"')}`;
  const { page } = await openHostPage(t, body, { dark: true, files: { "host.css": css } });
  const figure = page.locator("sched-lab");
  const readStyle = (name) => figure.locator(".embedded").evaluate((node, property) => getComputedStyle(node)[property], name);
  const [light, dark] = ["rgb(253, 252, 250)", "rgb(21, 24, 29)"];
  for (const [className, theme, background] of [["", "", light], ["night", "", dark], ["night", "light", light], ["", "dark", dark], ["", "auto", dark]]) {
    await figure.evaluate((element, value) => (element.parentNode.className = value), className);
    await figure.evaluate((element, value) => element.setAttribute("theme", value), theme);
    assert.equal(await readStyle("backgroundColor"), background, `${className} ${theme}`);
  }
  await waitForColor(figure, [0, 114, 178]);
  await figure.evaluate((element) => (element.parentNode.className = "own"));
  assert.deepEqual([await readStyle("backgroundColor"), await readStyle("fontFamily")], ["rgb(1, 2, 3)", "monospace"]);
  await waitForColor(figure, [201, 22, 133]);
});

test("the link opens the figure's current state in the playground, with identical results", async (t) => {
  const { page, site } = await openHostPage(t, `<sched-lab src="opening.json"></sched-lab>`, { files: { "opening.json": OPENING } });
  const figure = page.locator("sched-lab");
  await waitForResult(figure);
  await figure.evaluate((element) => element.set("workers", 3));
  await waitForResult(figure);
  const link = figure.getByRole("link");
  const readLinkedWorkers = async () => JSON.parse(await decodeLink(new URL(await link.getAttribute("href")).hash)).scenario.workers;
  await waitForValue(readLinkedWorkers, 3);
  const [playground] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  assert.ok(playground.url().startsWith(`${site.url}#1.`));
  assert.equal(await playground.locator(".figures").textContent(), await figure.locator(".figures").textContent());
});

test("the playground attribute redirects or removes the link", async (t) => {
  const { page, host } = await openHostPage(t, createFigureHtml(ticks(3), 'playground="tools/lab/"'));
  const link = page.getByRole("link");
  await link.focus();
  assert.ok((await link.evaluate((node) => node.href)).startsWith(`${host.url}tools/lab/#1.`));
  await page.locator("sched-lab").evaluate((element) => element.setAttribute("playground", "none"));
  assert.equal(await link.count(), 0);
});

test("names are rendered as text", async (t) => {
  const name = "<img src=x onerror=alert(1)></script>";
  const sources = [{ name, jobs: [{ name: "=1+1", size: 1 }] }, { name: "other", jobs: [{ name, size: 1 }] }];
  const { page } = await openHostPage(t, createFigureHtml({ title: name, sources }, 'views="sentence gantt figures table"'));
  await page.getByRole("button", { name: "=1+1" }).waitFor();
  await page.getByRole("button", { name }).click();
  assert.equal(await page.locator(".story .name").textContent(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("a figure does not affect the page's URL, keys or scrolling, and has no axe violations", async (t) => {
  const { page, host } = await openHostPage(t, createFigureHtml(ticks(3), 'autoplay="false"') + createFigureHtml(ticks(4), 'theme="dark" autoplay="false"') + SPACER);
  await waitForResult(page.locator("sched-lab").last());
  await assertAccessible(page);
  await page.locator(".timeline").first().hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY === 200);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => scrollY > 400);
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  assert.deepEqual(await page.evaluate(() => [location.href, document.styleSheets.length + document.adoptedStyleSheets.length]), [host.url, 0]);
});

test("on its own origin a long run works under the guide's policy", async (t) => {
  const html = `<!doctype html><script type="module" src="schedlab.js"></script>${createFigureHtml(ticks(100_000))}`;
  const policy = createStrictPolicy("'self'").replace("blob:", "'self'");
  const site = await serveSite(t, { files: { "own.html": html }, headers: { "content-security-policy": policy } });
  const page = await openPage(t);
  await page.goto(`${site.url}own.html`);
  await page.getByRole("cell", { name: "100,000" }).waitFor();
});

// Takes a screenshot of the built site.

import process from "node:process";
import { parseArgs } from "node:util";
import { launchChromium } from "./chromium.js";
import { SITE_DIRECTORY, startServer } from "./server.js";

const USAGE = `Usage: node scripts/screenshot.js URL OUTPUT.png [OPTIONS]

URL is relative to the site: "", "#/lessons" or "embed.html#1.…".

  --width N, --height N   The viewport, 1280 by 800 by default. The screenshot is of the whole page.
  --scale N               Device pixels per CSS pixel
  --dark                  Prefer the dark theme
  --still                 Prefer reduced motion, which opens on the finished chart
  --click SELECTOR        Click this first, as in --click 'role=button[name="Share"]'. May be repeated.
  --wait MS               The delay before the screenshot, 500 by default
  --dist DIRECTORY        A build other than dist/`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    width: { type: "string", default: "1280" },
    height: { type: "string", default: "800" },
    scale: { type: "string", default: "1" },
    dark: { type: "boolean" },
    still: { type: "boolean" },
    click: { type: "string", multiple: true, default: [] },
    wait: { type: "string", default: "500" },
    dist: { type: "string", default: SITE_DIRECTORY },
  },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const [relativeUrl, outputPath] = positionals;

const site = await startServer({ directory: options.dist });
await using browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: Number(options.width), height: Number(options.height) },
  deviceScaleFactor: Number(options.scale),
  colorScheme: options.dark ? "dark" : "light",
  reducedMotion: options.still ? "reduce" : "no-preference",
});
page.on("console", (message) => console.error(`${message.type()}: ${message.text()}`));
page.on("pageerror", (error) => console.error(`uncaught: ${error.message}`));
await page.goto(site.url + relativeUrl, { waitUntil: "networkidle" });
for (const selector of options.click) await page.locator(selector).first().click({ timeout: 5000 });
await page.waitForTimeout(Number(options.wait));
await page.screenshot({ path: outputPath, fullPage: true });
site.close();

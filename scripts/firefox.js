// Finds and launches the system's Firefox. Run as a script, it prints the browser's path.

import { launch } from "puppeteer-core";
import { findExecutable } from "./executables.js";

const findFirefox = () =>
  findExecutable({ variable: "FIREFOX", names: ["firefox-esr", "firefox"], macosPath: "/Applications/Firefox.app/Contents/MacOS/firefox" });

/** Puppeteer drives an unmodified Firefox ESR, which Playwright cannot. */
export const launchFirefox = () => launch({ browser: "firefox", executablePath: findFirefox() });

if (import.meta.main) console.log(findFirefox());

import { after } from "node:test";

import { chromium } from "playwright-core";

/** Starts the browser that CHROMIUM names, for the tests of one file. */
export async function launch() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  after(() => browser.close());
  return browser;
}

/** Any free port on loopback. */
export const LOOPBACK = { host: "127.0.0.1", port: 0 };

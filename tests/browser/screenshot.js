// Retakes docs/screenshot.png: the first pair of the demo's queue, in a copy that takes decisions.

import { launch, serve, settled } from "./harness.js";

const [server, browser] = await Promise.all([serve("--demo"), launch()]);
try {
  const body = await (await fetch(`${server.url}/documents?collection=demo`)).text();
  await fetch(`${server.url}/documents?collection=physics`, { method: "POST", body });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(`${server.url}/#/review?collection=physics`);
  await settled(page);
  await page.screenshot({ path: "docs/screenshot.png", animations: "disabled" });
} finally {
  await Promise.all([server.stop(), browser.close()]);
}

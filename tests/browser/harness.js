// A server on a folder of its own, and the Chromium that is on the PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const BINARY = process.env.SYNONYMY_BINARY ?? "target/debug/synonymy";

/** @param {string[]} flags */
export async function serve(...flags) {
  const data = mkdtempSync(join(tmpdir(), "synonymy-"));
  const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", "--data", data, ...flags], {
    env: {},
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
    rmSync(data, { recursive: true, force: true });
  };
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return { url, stop };
  }
  throw new Error(`${BINARY} did not start`);
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

/**
 * Waits until no part of the page is loading.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  await page.locator("main > *").first().waitFor();
  await page.locator("[aria-busy]").first().waitFor({ state: "detached", timeout: 120_000 });
}

// The page in real Chromium, against the real server.

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, serve, settled } from "./harness.js";

const TITLES = "tests/fixtures/review/titles.txt";
const browser = await launch();
after(() => browser.close());

/**
 * A page on a new server. A script error, a broken policy or an outside request fails the test.
 * @param {TestContext} t
 * @param {string[]} flags
 */
async function start(t, ...flags) {
  const server = await serve(...flags);
  const page = await browser.newPage({ baseURL: server.url });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Security Policy|Trusted/.test(line.text()) && faults.push(line.text()),
  );
  page.on("request", (it) => new URL(it.url()).origin !== server.url && faults.push(it.url()));
  t.after(async () => {
    await Promise.all([page.close(), server.stop()]);
    assert.deepEqual(faults, []);
  });
  return { page, server };
}

/** @param {TestContext} t */
async function startWithTitles(t) {
  const started = await start(t);
  await started.page.request.post("/documents", { data: readFileSync(TITLES) });
  return started;
}

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const sees = (page, text) => page.getByText(text).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

/** @type {(page: Page) => Promise<{a: string, b: string, decision: string, one_way: boolean}[]>} */
const stored = async (page) => (await (await page.request.get("/decisions")).json()).decisions;

/** @type {(page: Page, name: string, content: string) => Promise<void>} */
async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.dispatchEvent(".dropzone", "drop", { dataTransfer });
}

test("from a dropped file to a downloaded export", async (t) => {
  const { page } = await start(t);
  await page.goto("/");
  await sees(page, "Start with your titles");
  await drop(page, "paper.pdf", "%PDF-1.7");
  await sees(page, "the input is a PDF");

  const held = page.waitForRequest("**/documents?*");
  await page.route("**/documents?*", async (route) => {
    await page.getByRole("progressbar").waitFor();
    await route.continue();
  });
  await drop(page, "titles.txt", readFileSync(TITLES, "utf8"));
  await held;
  await sees(page, "49 titles added to default");

  await follow(page, "Look up a word");
  await page.getByRole("combobox", { name: "Word or phrase" }).pressSequentially("anem");
  await page.getByRole("option", { name: "anemia" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("columnheader", { name: "G10" }).waitFor();
  await page.locator(".suggestions").getByRole("link", { name: "anaemia" }).click();
  await page.locator(".shared").getByText("transfusion").waitFor();
  assert.equal(await page.locator("mark.b").first().textContent(), "anaemia");
  await page.getByRole("button", { name: "Accept" }).click();
  await sees(page, /^Accepted as/);
  await page.reload();
  await sees(page, /^Accepted as/);

  await follow(page, "Decisions");
  await page.getByLabel("Term A").fill("C++");
  await page.getByLabel("Term B").fill("cpp");
  await page.keyboard.press("Enter");
  await sees(page, "2 pairs");
  const buffer = Buffer.from("kidney, renal\n");
  await page
    .getByLabel("Vocabulary file")
    .setInputFiles({ name: "own.txt", mimeType: "text/plain", buffer });
  await sees(page, "1 pair accepted from own.txt");

  await follow(page, "Export");
  await page.locator(".left-out").getByText("C++").first().waitFor();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Download / }).click();
  const file = readFileSync(await (await download).path(), "utf8");
  assert.match(file, /^anemia, anaemia$/m);
  assert.equal(file, await (await page.request.get("/export?format=solr")).text());
});

test("the queue is worked by keyboard, with undo", async (t) => {
  const { page } = await startWithTitles(t);
  const { pairs, total } = await (await page.request.get("/queue")).json();
  /** @param {number} at */
  const shows = (at) =>
    page.getByRole("heading", { name: `${pairs[at].a} and ${pairs[at].b}` }).waitFor();
  const decided = async () => (await stored(page)).map((it) => `${it.decision} ${it.a}`).sort();
  await page.goto("/#/review");
  await shows(0);

  for (const key of "ajr") await page.keyboard.press(key);
  await sees(page, `${total - 2} to go`);
  assert.deepEqual(await decided(), [`accept ${pairs[0].a}`, `reject ${pairs[2].a}`]);
  for (const at of [2, 0]) {
    await page.keyboard.press("u");
    await shows(at);
  }
  assert.deepEqual(await decided(), []);

  await page.getByLabel("In a search").focus();
  await page.getByLabel("In a search").selectOption("back");
  await page.keyboard.press("a");
  await shows(1);
  const [{ a, one_way }] = await stored(page);
  assert.deepEqual([a, one_way], [pairs[0].b, true]);

  for (let left = total - 1; left > 0; left--) await page.keyboard.press("r");
  await sees(page, "Nothing left to review");
  assert.equal((await stored(page)).length, total);
});

test("the queue says when it lacks the last titles, and can be renewed", async (t) => {
  const { page } = await startWithTitles(t);
  await page.request.get("/queue");
  await page.request.post("/documents", { data: "One more title" });
  await page.goto("/#/review");
  await follow(page, "Find them again");
  await page.getByText("Titles have changed").waitFor({ state: "detached" });
  await sees(page, "to go");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("markup in a title or a link stays text", async (t) => {
  const { page } = await startWithTitles(t);
  await page.goto("/#/pair?a=MRI&b=magnetic%20resonance%20imaging");
  const title = page.locator(".examples li", { hasText: "gadolinium" });
  assert.equal(await title.textContent(), readFileSync(TITLES, "utf8").trim().split("\n").at(-1));
  assert.deepEqual(await title.locator("*").allTextContents(), [
    "MRI",
    "magnetic resonance imaging",
  ]);

  const markup = "<img src=x onerror=alert(1)> gene";
  await page.goto(`/#/pair?a=MRI&b=${encodeURIComponent(markup)}`);
  await page.getByRole("link", { name: markup }).waitFor();
  assert.equal(await page.locator("main img").count(), 0);
});

test("an unknown word offers near ones, and a lost server is named", async (t) => {
  const { page, server } = await startWithTitles(t);
  await page.goto("/#/lookup?word=kidnye");
  await follow(page, "kidney");
  await sees(page, "In 4 titles");
  await page.goto("/#/review");
  await sees(page, "to go");
  const waiting = await page.locator("h1").textContent();
  await server.stop();
  await page.keyboard.press("a");
  await sees(page, "The server does not answer");
  assert.equal(await page.locator("h1").textContent(), waiting);
});

test("the page asks for the key, and for the full one before a write", async (t) => {
  const { page } = await start(t, "--api-key", "full", "--read-key", "read");
  const enter = async (/** @type {string} */ key) => {
    await page.getByRole("textbox", { name: "API key" }).fill(key);
    await page.keyboard.press("Enter");
  };
  await page.goto("/");
  await enter("wrong");
  await sees(page, "the API key is wrong");
  await enter("read");
  await page.getByLabel("Drop files here").setInputFiles(TITLES);
  await sees(page, "the read key allows only");
  await enter("full");
  await sees(page, "49 titles added");
});

test("the demo opens by itself, is read-only, and can be switched from", async (t) => {
  const { page } = await start(t, "--demo");
  await page.goto("/");
  await sees(page, "What else do your titles call it?");
  assert.match(page.url(), /collection=demo/);
  await page.request.post("/documents?collection=own", { data: readFileSync(TITLES) });
  await follow(page, "Review");
  await sees(page, "demo is read-only");
  await page.getByLabel("Collection").selectOption("own");
  await page.getByRole("button", { name: "Accept" }).click();
  await sees(page, "Accepted as");
});

test("every view fits a phone, and the theme follows the system or the switch", async (t) => {
  const { page } = await startWithTitles(t);
  await page.request.post("/decisions/import", {
    data: `C++, ${"long".repeat(30)}\nkidney, renal`,
  });
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["lookup", "lookup?word=tumor", "review", "decisions", "export", "upload"]) {
    await page.goto("about:blank");
    await page.goto(`/#/${view}`);
    await settled(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
  const colour = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await colour();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await colour(), light);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  assert.equal(await colour(), light);
});

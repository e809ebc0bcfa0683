import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, afterEach, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { Lore } from "./lore.js";
import { markup, tellStory } from "./story.js";

/** @type {Lore} */
let lore;
/** @type {import("playwright-core").Browser} */
let browser;
/** @type {import("playwright-core").Page} */
let page;
/** What the browser did that no page should make it do. @type {string[]} */
const alarms = [];

before(async () => {
  lore = await Lore.start();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  page = await browser.newPage();
  page.on("dialog", (dialog) => alarms.push(`a dialog: ${dialog.message()}`));
  page.on("console", (message) => message.text().includes("Content Security Policy") && alarms.push(message.text()));
  page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && alarms.push(`a request to ${request.url()}`));
  await tellStory(lore);
  await page.goto(lore.link);
});

afterEach(() => assert.deepEqual(alarms.splice(0), []));

after(async () => {
  await browser?.close();
  await lore?.stop();
});

/** @param {string} path */
const open = (path) => page.goto(`${lore.url}/console/${path}`);
/** @param {string | RegExp} name */
const follow = (name) => page.getByRole("link", { name }).first().click();
/** @param {string} name */
const press = (name) => page.getByRole("button", { name }).first().click();
/** @type {(text: string | RegExp, within?: string) => Promise<void>} */
const see = (text, within = "main") => page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();

test("three clicks lead from a read to the turn behind what it showed", async () => {
  await open("");
  await follow("Where does Ines live?");
  await page.getByRole("listitem").filter({ hasText: "now replaced" }).getByRole("link", { name: "Porto" }).click();
  await see("Lisbon", ".timeline");
  await see("buyer", ".rows");
  await follow("in planner-chat");
  await see("I live in Porto.", "li[aria-current]");
});

test("a search by keyboard sees what the agent would, at the date given", async () => {
  await open("");
  await page.getByRole("button", { name: "As admin" }).press("Enter");
  await page.getByRole("link", { name: /^buyer writer/ }).press("Enter");
  await page.waitForURL(/agent=buyer/);
  await page.getByRole("searchbox").pressSequentially("Where does Ines live?\n");
  await see("What buyer would be shown");
  await see("I moved to Lisbon.", ".hits blockquote");
  await page.locator("summary").press("Enter");
  await page.getByLabel("True on").fill("2025-06-01");
  await page.getByRole("searchbox").press("Enter");
  await page.waitForURL(/as_of=2025/);
  await see("I live in Porto.", ".hits blockquote");
  assert.equal(await page.getByText("Lisbon").count(), 0);

  await open("?q=Where+does+Ines+live&agent=outsider");
  await see("Nothing found");
});

test("the graph finds a name and opens its neighbours", async () => {
  await open("graph");
  await page.getByRole("searchbox").fill("lisb");
  await press("Find");
  await page.waitForURL(/q=lisb/);
  for (const name of ["Ines", "Holm Mill", "Tove Holm"]) {
    await follow(new RegExp(`^${name}, \\d`));
    await see(name, "h2");
  }
  await see("Bergen", "svg.wide");
});

test("a team's page shows its board, its stale agents, its disputes and what works", async () => {
  await open("teams");
  for (const text of ["Open the bakery by June", "Order the oven", "stale", "diverging", "spelt", "Get three quotes"]) {
    await see(text);
  }
});

/** Each page, with markup on it wherever there can be any. */
async function everyPage() {
  const { facts } = await lore.call(`GET /v1/facts?entity=${encodeURIComponent(markup)}`);
  const { receipts } = await lore.call(`GET /v1/receipts?agent=${encodeURIComponent(markup)}`);
  const text = encodeURIComponent(markup);
  const details = [`fact?id=${facts.at(-1).id}`, `receipt?id=${receipts[0].id}`, `session?id=${text}`, `graph?open=${text}`, `?q=${text}`];
  return [...details, "", "facts", "sessions", "receipts", "teams", `disputes?user=${text}`, `health?agent=${text}`, `fact?id=${text}`];
}

test("markup in a stored turn, a name or an id stays text on every page", async () => {
  for (const path of await everyPage()) {
    await open(path);
    await see("<img src=x", "body");
    assert.equal(await page.locator("script, #injected, main img").count(), 0, path);
  }
});

test("every page is accessible in light and dark, and fits a phone", async () => {
  for (const path of [...(await everyPage()), "sign-in"]) {
    await open(path);
    await page.evaluate(axe.source);
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize({ width: 1200, height: 800 });
    const violations = "axe.run(ONLY).then((r) => r.violations.map((v) => v.id + ': ' + v.nodes[0].html))";
    assert.deepEqual(await page.evaluate(violations.replace("ONLY", "")), [], path);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 800 });
    assert.deepEqual(await page.evaluate(violations.replace("ONLY", "{runOnly: 'color-contrast'}")), [], path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
  await page.setViewportSize({ width: 1200, height: 800 });
});

test("a dispute is accepted, and a fact is corrected, retired and forgotten", async () => {
  /** @param {string} entity */
  const values = async (entity) => (await lore.call(`GET /v1/facts?entity=${entity}`)).facts.map((/** @type {any} */ fact) => fact.value);
  await open("disputes");
  await press("Accept");
  await see("Accepted.");
  assert.deepEqual(await values("oven"), ["12,000 euros"]);

  await open("facts");
  await follow("4711");
  await press("Correct…");
  await page.getByLabel("What is true").fill("The code of the till is 9090.");
  await page.getByLabel("New value").fill("9090");
  await press("Save the correction");
  await see("Corrected.");
  assert.deepEqual(await values("till"), ["9090"]);

  await press("Retire");
  await see("Retired.");
  assert.deepEqual(await values("till"), []);

  await press("Forget…");
  await press("Forget for good");
  await see("Forgotten");
  assert.doesNotMatch(JSON.stringify(await lore.call("GET /v1/facts?status=all")), /9090/);
});

test("an operator follows the links into Temporal, queries a session, and triggers and pauses the night", {
  timeout: 120_000,
}, async () => {
  await open("session?id=planner-chat");
  await follow("Workflow in Temporal");
  await page.getByRole("tab", { name: "Queries" }).click();
  await press("Run Query");
  await see('"state"', "body");

  await open("health");
  await follow("Schedule");
  await press("Schedule Actions");
  await page.getByRole("menuitem", { name: "Trigger" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Trigger" }).click();
  while (!(await lore.call("GET /v1/nightly")).report) {
    await setTimeout(100);
  }
  await press("Pause");
  await page.getByRole("dialog").getByRole("textbox").fill("Moving the database");
  await page.getByRole("dialog").getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Unpause" }).first().waitFor();

  await open("health");
  await see("The schedule is paused");
  await see("Spaces visited");
});

test("another site's form cannot use the browser's sign-in", async (t) => {
  const { facts } = await lore.call("GET /v1/facts?entity=Lisbon");
  const form = `<form method="post" action="${lore.url}/console/forget?id=${facts[0].id}"><button>Win</button></form>`;
  await page.goto(await serve(t, 200, "text/html", form));
  const [response] = await Promise.all([page.waitForResponse(/forget/), press("Win")]);
  assert.equal(response.status(), 403);
  await lore.call(`GET /v1/facts/${facts[0].id}`);
});

test("a reader's key signs in to the page that was asked for, can change nothing, and signs out", async () => {
  const { key } = await lore.call("POST /v1/agents", { id: "guest", role: "reader", teams: ["bakery"] });
  await open("");
  await press("Sign out");
  await see("See what your agents remember");
  await open("facts");
  await page.getByLabel("Key").fill(key);
  await press("Sign in");
  await follow("Lisbon");
  await see("Timeline");
  assert.equal(await page.locator("main").getByRole("button").count(), 0);
});

test("failed work shows its cause, and is retried", async (t) => {
  const llm = await serve(t, 401, "application/json", "{}");
  const broken = await Lore.start({ LORE_LLM_URL: llm, LORE_LLM_MODEL: "refusing" });
  t.after(() => broken.stop());
  await broken.call("POST /v1/turns", { session: "s", wait: "facts", turns: [{ role: "user", text: "I live in Porto." }] });
  await page.goto(broken.link);
  await follow("Health");
  await see("401");
  await press("Retry failed work");
  await see("started again");
  assert.equal((await broken.call("GET /v1/audit")).acts[0].action, "retry");
});

/**
 * Gives one answer to every request until the test ends, and returns its URL.
 * @param {import("node:test").TestContext} t
 * @param {number} status
 * @param {string} type
 * @param {string} body
 */
async function serve(t, status, type, body) {
  const server = createServer((_, response) => response.writeHead(status, { "Content-Type": type }).end(body)).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** A lore of the tests' own, on a scratch folder and free ports. */
export class Lore {
  /**
   * Starts lore in a terminal, since only there does it print the sign-in link.
   * @param {Record<string, string>} [variables] more of lore's settings
   */
  static async start(variables = {}) {
    const dir = mkdtempSync(join(tmpdir(), "lore-console-"));
    const free = "127.0.0.1:0";
    const env = { ...process.env, LORE_DIR: dir, LORE_LISTEN: free, LORE_TEMPORAL_LISTEN: free, LORE_UI_LISTEN: free, ...variables };
    const terminal = spawn("script", ["-qefc", 'exec "$LORE" serve', "/dev/null"], { env });
    let printed = "";
    for await (const line of createInterface(terminal.stdout)) {
      printed += `${line}\n`;
      const link = /Console +(\S+token=\S+)/.exec(line)?.[1];
      if (link) {
        terminal.stdout.resume();
        return new Lore(dir, link, terminal);
      }
    }
    throw new Error(`lore printed no sign-in link:\n${printed}`);
  }

  /**
   * @param {string} dir
   * @param {string} link
   * @param {import("node:child_process").ChildProcess} terminal
   */
  constructor(dir, link, terminal) {
    this.dir = dir;
    this.link = link;
    this.terminal = terminal;
    this.url = new URL(link).origin;
    this.key = readFileSync(join(dir, "admin.key"), "utf8").trim();
  }

  /**
   * Calls the API as the admin.
   * @param {string} route such as "POST /v1/recall"
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async call(route, body) {
    const [method, path] = route.split(" ");
    const response = await fetch(this.url + path, { method, headers: { Authorization: `Bearer ${this.key}` }, body: JSON.stringify(body) });
    const reply = await response.json();
    assert.equal(response.status, 200, `${route}: ${reply.detail}`);
    return reply;
  }

  async stop() {
    process.kill(JSON.parse(readFileSync(join(this.dir, "server.json"), "utf8")).pid);
    await once(this.terminal, "exit");
    rmSync(this.dir, { recursive: true });
  }
}

/** Markup that would show if any page let stored text be more than text. */
export const markup = `</textarea></title>"'><img src=x onerror=alert(1)><script>alert(2)</script><b id="injected">`;

/**
 * Fills the default space with something for every page.
 * @param {import("./lore.js").Lore} lore
 */
export async function tellStory(lore) {
  /** @type {(agent: string, at: string, text: string) => Promise<unknown>} */
  const hear = (agent, at, text) =>
    lore.call("POST /v1/turns", { agent, session: `${agent}-chat`, wait: "facts", turns: [{ role: "user", name: "Ines", at, text }] });
  /** @type {(agent: string, subject: string, attribute: string, value: string) => Promise<unknown>} */
  const state = (agent, subject, attribute, value) =>
    lore.call("POST /v1/facts", { agent, facts: [{ text: `The ${attribute} of ${subject} is ${value}.`, subject, attribute, value }] });

  for (const id of ["planner", "buyer", markup]) {
    await lore.call("POST /v1/agents", { id, teams: ["bakery"] });
  }
  await hear("planner", "2025-03-02", "I live in Porto. I work at Holm Mill.");
  await hear("buyer", "2025-03-04", "Tove Holm works at Holm Mill. Tove Holm lives in Bergen.");
  await lore.call("POST /v1/recall", { agent: "buyer", query: "Where does Ines live?" });
  await hear("planner", "2025-09-20", "I moved to Lisbon.");

  await lore.call("PUT /v1/policies", { attribute: "budget", conflict: "review" });
  await state("planner", "the oven", "budget", "9,000 euros");
  await state("buyer", "the oven", "budget", "12,000 euros");
  await state("planner", "the till", "code", "4711");

  await lore.call("POST /v1/board", { agent: "planner", goal: "Open the bakery by June" });
  await lore.call("POST /v1/board", { agent: "planner", subtask: { agent: "buyer", text: "Order the oven" } });
  for (const [agent, summary, value] of [
    ["planner", "Booking the permit inspection", "rye"],
    ["buyer", "Comparing prices of flour", "spelt"],
  ]) {
    await lore.call("POST /v1/sync", {
      agent,
      session: "standup",
      summary,
      beliefs: [{ subject: "first loaf", attribute: "grain", value }],
    });
  }
  for (let tries = 0; tries < 3; tries++) {
    await lore.call("POST /v1/outcomes", { agent: "buyer", task_type: "ordering", steps: ["Get three quotes", markup], success: true });
  }

  const writer = { agent: markup, session: markup };
  await lore.call("POST /v1/turns", {
    ...writer,
    wait: "facts",
    turns: [{ id: markup, role: "user", name: markup, text: `Sign: ${markup}` }],
  });
  await state(markup, markup, "slogan", `Bergen ${markup}`);
  await lore.call("POST /v1/board", { ...writer, observation: markup });
  await lore.call("POST /v1/recall", { ...writer, query: `Sign ${markup}` });
  await lore.call("POST /v1/consolidate", {});
}

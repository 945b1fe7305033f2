// The queue as one person works through it: the pairs fetched so far, and what can be undone.

/** @import { api } from "../api.js" */
/** @import { Params } from "../address.js" */
/** @import { Decision, Queue, QueuedPair } from "../types.js" */

/** More are fetched when fewer than this many lie ahead. */
const AHEAD = 12;

export class Worklist {
  /** @type {QueuedPair[]} The undecided pairs that have been fetched. */
  pairs = [];
  position = 0;
  total = 0;
  /** The version of the collection that the pairs were found at. */
  version = 0;
  /** @type {{pair: QueuedPair, position: number, decision: Decision}[]} */
  done = [];
  /** @type {string | null} */
  #after = "";
  /** A queue starts again when its pairs are found again. */
  #fetched = new Set();
  #server;
  #filter;

  /**
   * @param {ReturnType<typeof api>} server
   * @param {Params} filter
   */
  constructor(server, filter) {
    this.#server = server;
    this.#filter = filter;
  }

  /** @returns {QueuedPair | undefined} */
  get current() {
    return this.pairs[this.position];
  }

  /**
   * @param {number} position
   * @param {boolean} fresh Whether the pairs must have seen every title.
   */
  async moveTo(position, fresh = false) {
    while (this.#after !== null && this.pairs.length < position + AHEAD) {
      /** @type {Queue} */
      const page = await this.#server.get("queue", {
        ...this.#filter,
        after: this.#after,
        limit: 40,
        fresh,
      });
      for (const pair of page.pairs) {
        const key = JSON.stringify([pair.a, pair.b].sort());
        if (!this.#fetched.has(key)) this.pairs.push(pair);
        this.#fetched.add(key);
      }
      [this.total, this.version, this.#after] = [page.total, page.version, page.next];
    }
    this.position = Math.max(0, Math.min(position, this.pairs.length - 1));
  }

  /**
   * Stores a decision on the current pair.
   * @param {Decision} decision
   */
  async decide(decision) {
    await this.#server.write("PUT", "decisions", [decision]);
    const [pair] = this.pairs.splice(this.position, 1);
    this.done.push({ pair, position: this.position, decision });
    this.total -= 1;
    await this.moveTo(this.position);
  }

  async undo() {
    const last = this.done.at(-1);
    if (!last) return;
    await this.#server.write("DELETE", "decisions", [last.decision]);
    this.done.pop();
    this.pairs.splice(last.position, 0, last.pair);
    this.position = last.position;
    this.total += 1;
  }
}

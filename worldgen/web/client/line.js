import { toast } from "./toast.js";

const RETRY_MS = 1000;
/** Longer than the server ever waits, so a connection that died in its sleep is given up. */
const SILENCE_MS = 35_000;

/** Always has one question open with the server: "what differs from what I hold?" */
export class Line {
  /** @type {Record<string, string>} */
  #have = {};
  #asking = new AbortController();
  #broken = false;

  /** @param {() => Wish} wish @param {(parts: Partial<Parts>) => void} take */
  constructor(wish, take) {
    this.wish = wish;
    this.take = take;
    // A browser allows only six connections to a server, so a tab that is out of sight lets go of its own.
    document.addEventListener("visibilitychange", () => document.hidden ? this.hangUp() : this.ask());
    addEventListener("online", () => this.ask());
  }

  hangUp() {
    this.#asking.abort();
  }

  /** @param {(keyof Parts)[]} again parts to be sent even if they have not changed */
  async ask(...again) {
    this.hangUp();
    for (const name of again) delete this.#have[name];
    const { signal } = (this.#asking = new AbortController());
    do {
      const parts = await this.#once(signal);
      if (signal.aborted) return;
      if (!parts) await new Promise((done) => setTimeout(done, RETRY_MS));
      const entries = Object.entries(parts ?? {});
      for (const [name, [stamp]] of entries) this.#have[name] = stamp;
      if (entries.length) this.take(Object.fromEntries(entries.map(([name, [, value]]) => [name, value])));
    } while (!signal.aborted && !document.hidden);
  }

  /** @param {AbortSignal} signal @returns {Promise<Record<string, [string, unknown]> | null>} */
  async #once(signal) {
    let trouble = "The screen's server is out of reach. Trying again…";
    try {
      // After a break, ask for something, so that the answer comes at once.
      const have = this.#broken ? { ...this.#have, frame: "" } : this.#have;
      const answer = await fetch("follow", {
        method: "POST",
        body: JSON.stringify({ wish: this.wish(), have }),
        signal: AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]),
      });
      if (answer.ok) {
        const parts = answer.status === 204 ? {} : await answer.json();
        if (this.#broken) toast("");
        this.#broken = false;
        return parts;
      }
      trouble = await answer.text();
    } catch {
      if (signal.aborted) return null;
    }
    this.#broken = true;
    toast(trouble, "lasting");
    return null;
  }
}

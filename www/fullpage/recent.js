// The list of recent work in the Open dialog.
import * as database from "./database.js";
import { isUndated } from "./migration.js";

/** @param {number} time */
export function when(time) {
  if (isUndated(time)) return "an earlier visit";
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const hour = date.toLocaleTimeString("en", { timeStyle: "short" });
  return `${isToday ? "today" : date.toLocaleDateString("en", { dateStyle: "medium" })}, ${hour}`;
}

export class RecentWork {
  /** What has been removed since the list was made. @type {Map<string, Promise<database.Work | undefined>>} */
  #removed = new Map();

  /** As src/web/view/dialogs/open.rs reads it. */
  async list() {
    this.#removed.clear();
    const all = (await database.briefly(database.summaries().catch(() => []))) ?? [];
    return all
      .filter(({ isListed }) => isListed)
      .map((summary) => ({ ...summary, when: when(summary.time) }));
  }

  /**
   * @param {string} id
   * @param {boolean} isRemoved
   */
  async setRemoved(id, isRemoved) {
    if (isRemoved) {
      // Transactions run in the order in which they were made.
      const reading = database.read(id);
      this.#removed.set(id, reading);
      await Promise.all([reading, database.write([], [id])]);
    } else {
      const work = await this.#removed.get(id);
      if (work) await database.write([work]);
    }
  }
}

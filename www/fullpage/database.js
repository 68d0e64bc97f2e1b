// The records of work, in IndexedDB.
//
// An edit never rewrites a record. It adds one with a new id, and deletes the one that it continues.
// So two tabs that continue one record end with a record each, and a write needs no read before it,
// which a page that is closing would not live to hear.
import { openDB } from "idb";

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} family is shared by the records that continue one piece of work
 * @property {string[]} places where it was worked on; see `placeOf`
 * @property {number} time of the last edit, or 0 if there has been none
 * @property {string} title
 * @property {number} points
 * @property {number} slides
 * @property {number} [givenSlides] how many slides it began with, until the user changes them
 * @property {boolean} isListed whether it holds anything of the user's own
 */
/** @typedef {{ summary: Summary, json: string }} Work */

/** Of the records that hold nothing of the user's own. */
const MOST_UNLISTED = 30;

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

/** Neither a failure nor a closed connection is remembered, so that a later call can try again. */
async function database() {
  const forget = () => void (opening = undefined);
  opening ??= openDB("svm-lab", 1, {
    upgrade(connection) {
      // Apart, so that a list need not read every scene.
      connection.createObjectStore("summaries", { keyPath: "id" });
      connection.createObjectStore("scenes");
    },
    blocking(_version, _wanted, event) {
      /** @type {IDBDatabase} */ (event.target).close();
      forget();
    },
    terminated: forget,
  });
  try {
    return await opening;
  } catch (error) {
    forget();
    throw error;
  }
}

/** Newest first. @returns {Promise<Summary[]>} */
export async function summaries() {
  const all = await (await database()).getAll("summaries");
  return all.sort((a, b) => b.time - a.time);
}

/**
 * @param {string} id
 * @returns {Promise<Work | undefined>}
 */
export async function read(id) {
  const transaction = (await database()).transaction(["summaries", "scenes"]);
  const [summary, json] = await Promise.all([
    transaction.objectStore("summaries").get(id),
    transaction.objectStore("scenes").get(id),
    transaction.done,
  ]);
  return summary && { summary, json };
}

/**
 * Adds and deletes records: all of them, or none.
 * @param {Work[]} added
 * @param {string[]} deleted
 */
export async function write(added, deleted = []) {
  const transaction = (await database()).transaction(["summaries", "scenes"], "readwrite");
  const summaryStore = transaction.objectStore("summaries");
  const sceneStore = transaction.objectStore("scenes");
  /** Whatever fails, `done` tells of it. @param {Promise<unknown>} request */
  const send = (request) => void request.catch(() => {});
  send(transaction.done);
  try {
    for (const id of deleted) {
      send(summaryStore.delete(id));
      send(sceneStore.delete(id));
    }
    for (const { summary, json } of added) {
      send(summaryStore.put(summary));
      send(sceneStore.put(json, summary.id));
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  transaction.commit();
  await transaction.done;
}

/** Stores another view of a record, unless that has since been continued or removed. @param {Work} work */
export async function writeView({ summary, json }) {
  const scenes = (await database()).transaction("scenes", "readwrite");
  const replace = async () => {
    if (await scenes.store.getKey(summary.id)) await scenes.store.put(json, summary.id);
  };
  await Promise.all([replace(), scenes.done]);
}

export async function pruneUnlisted() {
  const old = (await summaries()).filter(({ isListed }) => !isListed).slice(MOST_UNLISTED);
  const ids = old.map(({ id }) => id);
  if (ids.length > 0) await write([], ids);
}

/**
 * Waits for the database, but not for long. The time is counted in short timers, so that a page
 * that is busy with its first fit is not taken for a database that has stalled.
 * @template T
 * @param {Promise<T>} answer
 * @param {number} milliseconds
 * @returns {Promise<T | undefined>}
 */
export function briefly(answer, milliseconds = 1500) {
  const TICK = 50;
  return new Promise((resolve, reject) => {
    let left = milliseconds;
    const timer = setInterval(() => {
      left -= TICK;
      if (left > 0) return;
      clearInterval(timer);
      resolve(undefined);
    }, TICK);
    void answer.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

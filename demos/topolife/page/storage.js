// Keeps the model in the browser's database. Each tab has a record of its own, which it finds again after a reload or
// Back. A new tab takes up the work that was changed last, or a copy of it if its own tab is still open.

/** @import {Model, State} from './model.js' */

/**
 * @typedef {object} Kept
 * @property {string} tab
 * @property {number} written When its world was last changed: 0 for a copy that has only been looked at.
 * @property {State} state
 */

const STORE = 'tabs';
const MOST_RECORDS = 50;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Holds a record for as long as the page is open. False if another page does.
 * @param {string} tab
 * @returns {Promise<boolean>}
 */
function claim(tab) {
  return new Promise((resolve) => navigator.locks.request(tab, {ifAvailable: true}, (lock) => {
    resolve(lock !== null);
    return lock && new Promise((release) => addEventListener('pagehide', release));
  }));
}

export class Storage {
  #database;
  /** @type {string} */
  #tab = crypto.randomUUID();
  #changed = 0;
  /** @type {string | null} The record to open after the next reload, if it is not this tab's. */
  #next = null;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    const opening = indexedDB.open('topolife', 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(STORE, {keyPath: 'tab'}).createIndex('written', 'written');
    return new Storage(await resultOf(opening));
  }

  /** @returns {Promise<State | undefined>} */
  async load() {
    const store = this.#database.transaction(STORE, 'readwrite').objectStore(STORE);
    const oldestFirst = await resultOf(store.index('written').getAllKeys());
    const own = sessionStorage.getItem('tab');
    const wanted = own && oldestFirst.includes(own) ? own : oldestFirst.at(-1);
    /** @type {Kept | undefined} */
    const kept = wanted && await resultOf(store.get(wanted));
    // A tab that is still open writes its record again as it closes.
    for (const tab of oldestFirst.slice(0, -MOST_RECORDS)) store.delete(tab);
    if (kept && await claim(kept.tab)) [this.#tab, this.#changed] = [kept.tab, kept.written];
    else await claim(this.#tab);
    // A page that comes back from the browser's cache may have lost its record to another tab meanwhile.
    addEventListener('pageshow', ({persisted}) => persisted && location.reload());
    return kept?.state;
  }

  /** @returns {Promise<{tab: string, changed: number}[]>} The latest first. */
  async otherWork() {
    const found = [];
    const index = this.#database.transaction(STORE).objectStore(STORE).index('written');
    const request = index.openKeyCursor(IDBKeyRange.lowerBound(1), 'prev');
    for (let cursor = await resultOf(request); cursor; cursor = await resultOf(request)) {
      if (cursor.primaryKey !== this.#tab) found.push({tab: String(cursor.primaryKey), changed: Number(cursor.key)});
      cursor.continue();
    }
    return found;
  }

  /** @param {string} tab This tab's own work stays, among the others. */
  turnTo(tab) {
    this.#next = tab;
    sessionStorage.setItem('tab', tab);
    location.reload();
  }

  /**
   * Writes the model whenever it changes: at once for a new step or an undo, and otherwise within half a second.
   * @param {Model} model
   * @param {() => void} onFailure
   */
  follow(model, onFailure) {
    let timer = 0;
    let written = model.state;
    const write = () => {
      clearTimeout(timer);
      timer = 0;
      const {present, history} = model.state;
      if (present !== written.present || history !== written.history) this.#changed = Date.now();
      written = model.state;
      const transaction = this.#database.transaction(STORE, 'readwrite');
      transaction.onabort = onFailure;
      transaction.objectStore(STORE).put({tab: this.#tab, written: this.#changed, state: written});
      transaction.commit();
      sessionStorage.setItem('tab', this.#next ?? this.#tab);
    };
    model.addEventListener('change', () => {
      const {present, history} = written;
      if (present !== model.state.present || history[present].step !== model.world.step) write();
      else timer ||= setTimeout(write, 500);
    });
    addEventListener('beforeunload', write);
    document.addEventListener('visibilitychange', write);
    write();
  }
}

// Keeps the model in the browser's database. Each tab has a record of its own, which it finds again after a reload or
// Back. A new tab starts from a copy of the record that was written last.

/** @import {Model, State} from './model.js' */
/** @typedef {{tab: string, written: number, state: State}} Kept */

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

export class Storage {
  #database;
  /** New at each load, since a tab that is duplicated must not write over its twin. */
  #tab = crypto.randomUUID();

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
    return kept?.state;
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
      written = model.state;
      const transaction = this.#database.transaction(STORE, 'readwrite');
      transaction.onabort = onFailure;
      transaction.objectStore(STORE).put({tab: this.#tab, written: Date.now(), state: written});
      transaction.commit();
      sessionStorage.setItem('tab', this.#tab);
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

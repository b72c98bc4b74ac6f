// Questions to the server. If it has forgotten a world, as it has after a restart, the recipe is sent again. If it does
// not answer, a question waits until it does.

/** @import {Model, Step, World} from './model.js' */
/** @import {Cell} from './replies.js' */

/** What a question throws when the user will wait for it no longer. */
export class Stopped extends Error {}

/**
 * An answer is a line of JSON, and then bytes.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function answerIn(bytes) {
  const end = bytes.indexOf('\n'.charCodeAt(0));
  if (end < 0) throw new Error('the server refused the request');
  return {...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes: bytes.subarray(end + 1)};
}

/** Sends a `change` event when it falls silent, and when it answers again. */
export class Server extends EventTarget {
  isSilent = false;
  /** @type {World | null} How far it has come, while it is on the way to a world. */
  reached = null;

  #model;
  /** @type {Set<string>} The steps that it is thought to remember. */
  #known = new Set();
  #patience = new AbortController();

  /** @param {Model} model */
  constructor(model) {
    super();
    this.#model = model;
  }

  /**
   * @param {string} action
   * @param {World | null} world
   * @param {object} [fields]
   * @param {ArrayBuffer} [file]
   * @returns {Promise<any>} One of the types in `replies.js`, by the action.
   */
  async ask(action, world, fields = {}, file = undefined) {
    const step = world && this.#model.stepAt(world);
    for (;;) {
      const {status, bytes} = await this.#post(action, {...fields, world}, file);
      const answer = answerIn(bytes);
      if (status === 200) return answer;
      if (status === 409 && step) {
        if (this.#known.has(step.id)) this.#known.clear();
        await this.send(step);
      } else if (status !== 202) {
        throw new Error(answer.message);
      } else if (step && answer.elapsed) {
        this.reached = {step: step.id, elapsed: BigInt(answer.elapsed)};
      }
    }
  }

  /**
   * Has the server make a change. It throws if that cannot be done.
   * @param {Step} step
   */
  async send(step) {
    const {after, change} = step.change.kind === 'stroke' ? this.#strokesUpTo(step) : step;
    await this.ask('change', after, {step: step.id, change}, step.file);
    this.#known.add(step.id);
    this.reached = {step: step.id, elapsed: 0n};
  }

  /** Gives up every question that is waiting. */
  stop() {
    this.#patience.abort(new Stopped());
    this.#patience = new AbortController();
  }

  /**
   * As one change, all the strokes that lead to this one from a world that the server has or must work out.
   * @param {Step} last
   */
  #strokesUpTo(last) {
    /** @type {Map<string, {cell: Cell, state: number}>} */
    const drawn = new Map();
    let after = null;
    for (let step = last; step.change.kind === 'stroke'; step = this.#model.stepAt(after)) {
      const {cells, state} = step.change;
      for (const cell of cells) drawn.set(String(cell), drawn.get(String(cell)) ?? {cell, state});
      after = /** @type {World} */ (step.after);
      if (after.elapsed > 0n || this.#known.has(after.step)) break;
    }
    const marks = [...drawn.values()];
    const strokes = [...new Set(marks.map(({state}) => state))]
        .map((state) => ({state, cells: marks.filter((mark) => mark.state === state).map(({cell}) => cell)}));
    return {after, change: {kind: 'strokes', strokes}};
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @param {ArrayBuffer} [file]
   */
  async #post(action, fields, file) {
    const {signal} = this.#patience;
    const body = new FormData();
    body.set('fields', JSON.stringify(fields, (_, value) => typeof value === 'bigint' ? String(value) : value));
    if (file) body.set('file', new Blob([file]));
    for (;;) {
      try {
        const response = await fetch(`/do/${action}`, {method: 'POST', body, signal});
        const bytes = new Uint8Array(await response.arrayBuffer());
        this.#setSilent(false);
        return {status: response.status, bytes};
      } catch {
        signal.throwIfAborted();
        this.#setSilent(true);
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
    }
  }

  /** @param {boolean} isSilent */
  #setSilent(isSilent) {
    if (isSilent === this.isSilent) return;
    this.isSilent = isSilent;
    this.dispatchEvent(new Event('change'));
  }
}

// Questions to the server. If it has forgotten a world, as it has after a restart, the recipe is sent again.

/** @import {Model, Step, World} from './model.js' */

export const LARGEST_FILE = 16 * 2 ** 20;

/** The server could not be reached, as opposed to refusing. */
export class Silence extends Error {
  message = 'the server does not answer; your work is kept, and goes on when topolife serve runs again';
}

/**
 * @param {string} action
 * @param {object} fields
 * @param {ArrayBuffer} [file]
 */
async function post(action, fields, file) {
  const body = new FormData();
  body.set('fields', JSON.stringify(fields, (_, value) => typeof value === 'bigint' ? String(value) : value));
  if (file) body.set('file', new Blob([file]));
  try {
    const response = await fetch(`/do/${action}`, {method: 'POST', body});
    return {status: response.status, bytes: new Uint8Array(await response.arrayBuffer())};
  } catch {
    throw new Silence();
  }
}

/**
 * An answer is a line of JSON, and then bytes.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function answerIn(bytes) {
  const end = bytes.indexOf('\n'.charCodeAt(0));
  if (end < 0) throw new Error('the server refused the request');
  return {...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes: bytes.subarray(end + 1)};
}

export class Server {
  #model;

  /** @param {Model} model */
  constructor(model) {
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
      const {status, bytes} = await post(action, {...fields, world}, file);
      if (status === 200) return answerIn(bytes);
      if (status === 409 && step) await this.send(step);
      else if (status !== 202) throw new Error(answerIn(bytes).message);
    }
  }

  /**
   * Has the server make a change. It throws if that cannot be done.
   * @param {Step} step
   */
  async send({id, after, change, file}) {
    await this.ask('change', after, {step: id, change}, file);
  }
}

// All that the page knows. A world is never held as cells, but as the recipe for them: a step is one change to an
// earlier world, and a world is a step and the generations since. The server can follow a recipe at any time, so it
// need remember nothing, and to undo is only to name an earlier world.
//
//   soup --40 generations--> stroke --0--> space --7 generations--> the world that is shown

/** @import {Cell, Region} from './replies.js' */
/** @import {Camera} from './lens.js' */

/**
 * A space `isBrowsing` if only its kind was chosen, and not its size or its cells.
 * @typedef {{kind: 'space', topology: string, neighbours: string, mayAdjust?: boolean, isBrowsing?: boolean}
 *   | {kind: 'rule', rule: string}
 *   | {kind: 'pattern', name?: string, here: boolean}
 *   | {kind: 'filling', with: 'soup' | 'ships' | 'nothing', seed?: number, view?: Region | null}
 *   | {kind: 'stroke', cells: Cell[], state: number}} Change
 */
/** @typedef {{step: string, elapsed: bigint}} World */
/** @typedef {{id: string, after: World | null, change: Change, file?: ArrayBuffer}} Step */

/**
 * @typedef {object} State
 * @property {Map<string, Step>} steps
 * @property {World[]} history
 * @property {number} present The place in the history of the world that is shown.
 * @property {Camera | null} camera
 * @property {boolean} surface Whether a glued rectangle is seen in 3-d.
 * @property {'draw' | 'erase' | 'move' | null} tool What a drag does; null leaves it to the kind of pointer.
 * @property {number} brush The state that is drawn.
 * @property {number} speed The place of the slider.
 * @property {number} stride A step is two to this power of generations.
 * @property {boolean} opensHere Whether a pattern is put in the present space, rather than its own.
 */

const LONGEST_HISTORY = 1000;

/**
 * @param {World | null} after
 * @param {Change} change
 * @param {ArrayBuffer} [file]
 * @returns {Step}
 */
export function stepOf(after, change, file) {
  return {id: crypto.randomUUID(), after, change, file};
}

/**
 * @param {Step} step
 * @returns {World}
 */
export const startOf = (step) => ({step: step.id, elapsed: 0n});

/** @param {Change} change Whether it may choose the space or the rule. */
export function choosesSetting(change) {
  return change.kind === 'filling' ? change.with === 'ships' : change.kind !== 'stroke';
}

/** @returns {State} A soup on a torus of hexagons. */
export function openingState() {
  const space = stepOf(null, {kind: 'space', topology: 'torus:60x36', neighbours: 'hex-rows'});
  const rule = stepOf(startOf(space), {kind: 'rule', rule: 'B2/S34'});
  const soup = stepOf(startOf(rule), {kind: 'filling', with: 'soup', seed: 1});
  const steps = new Map([space, rule, soup].map((step) => [step.id, step]));
  const choices = {surface: false, tool: null, brush: 1, speed: 3, stride: 0, opensHere: false};
  return {steps, history: [startOf(soup)], present: 0, camera: null, ...choices};
}

/** Sends a `change` event whenever its state changes. */
export class Model extends EventTarget {
  /** @param {State} state */
  constructor(state) {
    super();
    /** @type {Readonly<State>} */
    this.state = state;
  }

  get world() {
    return this.state.history[this.state.present];
  }

  get canUndo() {
    return this.state.present > 0;
  }

  get canRedo() {
    return this.state.present < this.state.history.length - 1;
  }

  /**
   * The state that is drawn. With only two there is no legend, and so no choice.
   * @param {number} states
   */
  brushAmong(states) {
    return states > 2 && this.state.brush < states ? this.state.brush : 1;
  }

  /** @param {Partial<State>} parts */
  update(parts) {
    this.state = {...this.state, ...parts};
    this.dispatchEvent(new Event('change'));
  }

  /** @param {World} world */
  stepAt(world) {
    return /** @type {Step} */ (this.state.steps.get(world.step));
  }

  /**
   * A world and those that it was made from, the latest first.
   * @param {World | null} from
   * @returns {Generator<World>}
   */
  * ancestry(from = this.world) {
    for (let world = from; world; world = this.stepAt(world).after) yield world;
  }

  /**
   * The last step toward a world that passes a test, or else the first of all.
   * @param {(change: Change) => boolean} test
   */
  lastStep(test, from = this.world) {
    let step = this.stepAt(from);
    while (step.after && !test(step.change)) step = this.stepAt(step.after);
    return step;
  }

  /** The step that last chose the space or the rule. */
  get setting() {
    return this.lastStep(choosesSetting);
  }

  /** The worlds since the generations were last counted afresh, the latest first. */
  get run() {
    const first = this.lastStep(({kind}) => kind === 'pattern' || kind === 'filling');
    const worlds = [...this.ancestry()];
    return worlds.slice(0, worlds.findIndex(({step}) => step === first.id) + 1);
  }

  /** @param {Step} step */
  take(step) {
    this.state.steps.set(step.id, step);
    this.visit(startOf(step));
  }

  /**
   * Shows another world, in a way that can be undone.
   * @param {World} world
   */
  visit(world) {
    const history = [...this.state.history.slice(0, this.state.present + 1), world].slice(-LONGEST_HISTORY);
    this.#dropStepsBeyond(history);
    this.update({history, present: history.length - 1});
  }

  /**
   * Lets the present world go on, so that a whole run is undone at once.
   * @param {bigint} elapsed
   */
  advance(elapsed) {
    const earlier = this.state.history.slice(0, this.state.present);
    this.update({history: [...earlier, {step: this.world.step, elapsed}]});
  }

  undo() {
    if (this.canUndo) this.update({present: this.state.present - 1});
  }

  redo() {
    if (this.canRedo) this.update({present: this.state.present + 1});
  }

  /** @param {World[]} history */
  #dropStepsBeyond(history) {
    const needed = new Set();
    for (const world of history) {
      for (const {step} of this.ancestry(world)) {
        if (needed.has(step)) break;
        needed.add(step);
      }
    }
    for (const id of this.state.steps.keys()) {
      if (!needed.has(id)) this.state.steps.delete(id);
    }
  }
}

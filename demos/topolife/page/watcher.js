// Keeps what is shown in step with the model, one question at a time.
import {fitted, Lens} from './lens.js';
import {startOf} from './model.js';
import {Scene} from './scene.js';
import {Stopped} from './server.js';
import {Sheet} from './sheet.js';

/** @import {Model, World} from './model.js' */
/** @import {Frame, Shape, Window} from './replies.js' */
/** @import {Server} from './server.js' */

/** @typedef {Scene | Sheet} View */

/**
 * @typedef {object} Shown
 * @property {World} world
 * @property {Frame} frame
 * @property {Window | null} window The part of a lattice that the frame's bytes are of.
 * @property {Shape} shape
 * @property {View} view
 * @property {string} subject What the camera is looking at. When that changes, the world is fitted to the view again.
 * @property {string} key What the frame was asked for, and `shapeKey` the shape. Neither is asked for twice running.
 * @property {string} shapeKey
 */

/** Sends a `change` event when there is something new to show. */
export class Watcher extends EventTarget {
  /** @type {Shown | null} */
  shown = null;
  /** Why what is shown is not the model's world. */
  trouble = '';

  #model;
  #server;
  #canvas;
  #offered;
  /** @type {Promise<void> | null} */
  #refreshing = null;

  /**
   * @param {Model} model
   * @param {Server} server
   * @param {HTMLCanvasElement} canvas
   * @param {string[]} offered The kinds of cell to try on each topology.
   */
  constructor(model, server, canvas, offered) {
    super();
    this.#model = model;
    this.#server = server;
    this.#canvas = canvas;
    this.#offered = offered;
    model.addEventListener('change', () => this.refresh());
    new ResizeObserver(() => this.refresh()).observe(canvas);
  }

  get isBusy() {
    return this.#refreshing !== null;
  }

  /** The camera on the canvas as it now is; null while it is still on another subject. */
  get lens() {
    const {camera} = this.#model.state;
    return camera && camera.subject === this.shown?.subject ? this.#lensFor(camera) : null;
  }

  /** Settles once the model's world is shown, or cannot be. */
  refresh() {
    // It starts after the caller has finished, so that several changes to the model cost one question.
    this.#refreshing ??= Promise.resolve().then(() => this.#catchUp());
    return this.#refreshing;
  }

  /**
   * Asks for a later world than the model's. Gives how far the server got, and a function that shows that.
   * @param {bigint} elapsed
   */
  async lookAhead(elapsed) {
    const shown = await this.#fetch({step: this.#model.world.step, elapsed});
    return {reached: shown.world.elapsed, show: () => this.#show(shown)};
  }

  fit() {
    if (!this.shown) return;
    const {view, frame, subject} = this.shown;
    this.#model.update({camera: {...this.#model.state.camera, ...fitted(view, frame, subject)}});
  }

  /** @param {import('./lens.js').Camera} camera */
  #lensFor(camera) {
    return new Lens(camera, this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  /**
   * @param {World} world
   * @param {Window | null} window
   */
  #keyOf({step, elapsed}, window) {
    return JSON.stringify([step, String(elapsed), this.#model.state.surface, window]);
  }

  get #isCurrent() {
    const {shown, lens} = this;
    return shown && lens && shown.key === this.#keyOf(this.#model.world, shown.view.windowFor(lens));
  }

  async #catchUp() {
    this.trouble = '';
    if (!this.#isCurrent) this.dispatchEvent(new Event('change'));
    while (!this.#isCurrent && !this.trouble) {
      try {
        this.#show(await this.#fetch(this.#model.world));
      } catch (problem) {
        if (!(problem instanceof Stopped)) this.trouble = /** @type {Error} */ (problem).message;
      }
    }
    this.#refreshing = null;
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Shown} shown */
  #show(shown) {
    this.shown = shown;
    this.trouble = '';
    this.dispatchEvent(new Event('change'));
  }

  /** @param {World} world */
  async #fetch(world) {
    const {setting, state: {surface}} = this.#model;
    const shapeKey = `${setting.id} ${surface}`;
    const pattern = this.#model.lastStep(({kind}) => kind === 'pattern');
    const {shape, view, subject} = this.shown && shapeKey === this.shown.shapeKey ?
      this.shown : await this.#fetchShape(startOf(setting), surface, pattern.id);

    let {camera} = this.#model.state;
    if (camera?.subject !== subject) {
      camera = fitted(view, await this.#server.ask('frame', world), subject);
      this.#model.update({camera});
    }
    const window = view.windowFor(this.#lensFor(camera));
    /** @type {Frame} */
    const frame = await this.#server.ask('frame', world, {window});
    const reached = {step: world.step, elapsed: BigInt(frame.elapsed)};
    const key = surface === this.#model.state.surface ? this.#keyOf(reached, window) : '';
    return {world: reached, frame, window, shape, view, subject, key, shapeKey};
  }

  /**
   * @param {World} world
   * @param {boolean} surface
   * @param {string} pattern
   */
  async #fetchShape(world, surface, pattern) {
    /** @type {[Shape, Frame]} */
    const [shape, {topology, neighbours}] = [
      await this.#server.ask('shape', world, {surface, offered: this.#offered}),
      await this.#server.ask('frame', world),
    ];
    const sheet = shape.lattice && new Sheet(shape.lattice);
    const view = /** @type {View} */ (shape.scene ? new Scene(shape.scene, sheet) : sheet);
    return {shape, view, subject: [pattern, topology, neighbours, shape.scene?.outlines.length].join(' ')};
  }
}

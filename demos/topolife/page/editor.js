// What the user does to the world. Each edit waits for those before it, so they take effect in the order of the clicks.
import {complain, forgiveAll} from './dom.js';
import {startOf, stepOf} from './model.js';

/** @import {Clock} from './clock.js' */
/** @import {Change, Model, Step, World} from './model.js' */
/** @import {Cell, Frame} from './replies.js' */
/** @import {Server} from './server.js' */
/** @import {Watcher} from './watcher.js' */

/** @typedef {{cells: Cell[], state: number}} Stroke */

/** Sends a `change` event when an edit starts or ends. */
export class Editor extends EventTarget {
  /**
   * Those that are being drawn, or are waiting their turn.
   * @type {Set<Stroke>}
   */
  strokes = new Set();

  #model;
  #server;
  #watcher;
  #clock;
  #queue = Promise.resolve();
  /** How many edits have yet to be made, and how many to be shown. */
  #unmade = 0;
  #unshown = 0;

  /**
   * @param {Model} model
   * @param {Server} server
   * @param {Watcher} watcher
   * @param {Clock} clock
   */
  constructor(model, server, watcher, clock) {
    super();
    this.#model = model;
    this.#server = server;
    this.#watcher = watcher;
    this.#clock = clock;
    clock.isHeld = () => this.isBusy;
  }

  get isBusy() {
    return this.#unshown > 0;
  }

  get isWaiting() {
    return this.#unmade > 0;
  }

  /**
   * @param {string} field Where to say that it failed.
   * @param {() => unknown} edit
   */
  queue(field, edit) {
    this.#queueStalledSteps();
    ++this.#unmade;
    ++this.#unshown;
    this.dispatchEvent(new Event('change'));
    this.#queue = this.#queue.then(async () => {
      try {
        await edit();
      } catch (problem) {
        complain(field, /** @type {Error} */ (problem).message);
      }
      --this.#unmade;
      // The next edit need not wait for this one to be shown, but the controls must.
      this.#watcher.refresh().then(() => {
        --this.#unshown;
        this.dispatchEvent(new Event('change'));
      });
    });
  }

  /** What the server says of the present world, once that is shown. For use within an edit. */
  async frame() {
    await this.#watcher.refresh();
    return /** @type {Frame} */ (await this.#server.ask('frame', this.#model.world));
  }

  /**
   * Takes steps as one, once the server has shown that they can be taken. For use within an edit.
   * @param {...{change: Change, file?: ArrayBuffer}} changes
   */
  async make(...changes) {
    await this.#makeAfter(this.#basisFor(changes[0].change), changes);
  }

  /**
   * @param {World | null} basis
   * @param {{change: Change, file?: ArrayBuffer}[]} changes
   */
  async #makeAfter(basis, changes) {
    /** @type {Step[]} */
    const steps = [];
    for (const {change, file} of changes) {
      const earlier = steps.at(-1);
      const step = stepOf(earlier ? startOf(earlier) : basis, change, file);
      await this.#server.send(step);
      this.#model.state.steps.set(step.id, step);
      steps.push(step);
    }
    forgiveAll();
    this.#model.take(steps[steps.length - 1]);
  }

  /** @param {Stroke} stroke */
  draw(stroke) {
    this.strokes.add(stroke);
    this.queue('run', () => this.drawNow(stroke));
  }

  /**
   * It does not wait for the server, so a drawing is kept even while that is away. For use within an edit.
   * @param {Stroke} stroke
   */
  drawNow(stroke) {
    this.strokes.delete(stroke);
    this.#model.take(stepOf(this.#model.world, {kind: 'stroke', ...stroke}));
  }

  undo() {
    this.#travel(() => this.#model.undo());
  }

  redo() {
    this.#travel(() => this.#model.redo());
  }

  /** Goes back to where the last run began. */
  rewind() {
    this.#travel(() => {
      const running = this.#model.run.find(({elapsed}) => elapsed > 0n);
      return running && this.#goBackTo({step: running.step, elapsed: 0n});
    });
  }

  /** @param {bigint} generation It may be earlier than the present one. */
  goTo(generation) {
    this.#clock.pause();
    this.queue('goal', async () => {
      let ahead = generation - BigInt((await this.frame()).generation);
      complain('goal');
      // The clock stands still for the edits that are waiting, which would then come too early.
      if (ahead > 0n && this.#unmade > 1) return this.#skip(ahead);
      if (ahead >= 0n) return this.#clock.leap(ahead);
      for (const {step, elapsed} of this.#model.run) {
        ahead += elapsed;
        if (ahead >= 0n) return this.#goBackTo({step, elapsed: ahead});
      }
      throw new Error(`this world begins at generation ${generation - ahead}`);
    });
  }

  /** @param {World} earlier It is given the space and the rule that have been chosen since. */
  async #goBackTo(earlier) {
    const steps = [...this.#model.ancestry()].map((world) => this.#model.stepAt(world));
    const chosen = steps.slice(0, steps.findIndex(({id}) => id === earlier.step))
        .filter(({change}) => change.kind === 'space' || change.kind === 'rule');
    if (chosen.length > 0) await this.#makeAfter(earlier, chosen.reverse());
    else this.#model.visit(earlier);
  }

  /** Steps that wait for a server which is away must still come before whatever is asked for after them. */
  #queueStalledSteps() {
    const left = this.#server.isSilent ? this.#clock.takeLeft() : 0n;
    if (left > 0n) this.queue('run', () => this.#skip(left));
  }

  /** @param {bigint} generations They go into the recipe at once, without being shown on the way. */
  #skip(generations) {
    const {step, elapsed} = this.#model.world;
    this.#model.visit({step, elapsed: elapsed + generations});
  }

  /** @param {() => unknown} move */
  #travel(move) {
    this.#queueStalledSteps();
    this.#clock.pause();
    this.queue('run', () => {
      forgiveAll();
      return move();
    });
  }

  /**
   * A change that replaces the cells does not need those that were there, so its recipe leaves them out.
   * @param {Change} change
   */
  #basisFor(change) {
    if (change.kind === 'pattern' && !change.here) return null;
    return change.kind === 'pattern' || change.kind === 'filling' ? startOf(this.#model.setting) : this.#model.world;
  }
}

// Lets time pass: for ever at a set speed, or up to one generation as fast as it can.
import {complain} from './dom.js';

/** @import {Model} from './model.js' */
/** @import {Watcher} from './watcher.js' */

/** Steps a second, at each place of the slider. */
export const RATES = [1, 2, 5, 10, 20, 30, 60, 200, 1000, 10000];

/** Sends a `change` event when it starts or stops. */
export class Clock extends EventTarget {
  #model;
  #watcher;
  /**
   * What is going on. `left` is how many generations are still to go, or null for ever.
   * @type {{left: bigint | null} | null}
   */
  #run = null;
  /** While this says so, time stands still. */
  isHeld = () => false;

  /**
   * @param {Model} model
   * @param {Watcher} watcher
   */
  constructor(model, watcher) {
    super();
    this.#model = model;
    this.#watcher = watcher;
  }

  get isRunning() {
    return this.#run !== null;
  }

  get isPlaying() {
    return this.#run?.left === null;
  }

  toggle() {
    this.#begin(this.isRunning ? null : {left: null});
  }

  pause() {
    this.#begin(null);
  }

  /** @param {bigint} generations By default one step. */
  advance(generations = 2n ** BigInt(this.#model.state.stride)) {
    if (this.#run?.left) this.#run.left += generations;
    else this.leap(generations);
  }

  /** @param {bigint} generations In place of whatever is going on. */
  leap(generations) {
    this.#begin({left: generations});
  }

  /** Ends a run that has a goal, and says how many generations it had still to go. */
  takeLeft() {
    const left = this.#run?.left ?? 0n;
    if (left > 0n) this.pause();
    return left;
  }

  /** @param {{left: bigint | null} | null} run */
  #begin(run) {
    this.#run = run;
    this.dispatchEvent(new Event('change'));
    if (!run) return;
    complain('run');
    this.#follow(run)
        .catch((problem) => complain('run', problem.message))
        .finally(() => this.#run === run && this.pause());
  }

  /** @param {{left: bigint | null}} run */
  async #follow(run) {
    /** The world that this run last left, which the next leap replaces in the history. */
    let own = null;
    while (this.#run === run && run.left !== 0n) {
      const began = performance.now();
      await this.#watcher.refresh();
      const {world, state: {speed, stride}} = this.#model;
      const steps = Math.ceil(RATES[speed] / 30);
      const leap = run.left ?? BigInt(steps) * 2n ** BigInt(stride);
      const ahead = this.isHeld() ? null : await this.#watcher.lookAhead(world.elapsed + leap);
      const isStillWanted = this.#run === run && this.#model.world === world && !this.isHeld();
      if (ahead && isStillWanted && ahead.reached > world.elapsed) {
        if (run.left) run.left -= ahead.reached - world.elapsed;
        if (world === own) this.#model.advance(ahead.reached);
        else this.#model.visit({step: world.step, elapsed: ahead.reached});
        own = this.#model.world;
        ahead.show();
      }
      if (run.left === null || !ahead) await pace(began + 1000 * steps / RATES[speed]);
    }
  }
}

/**
 * Waiting for a frame too stops a hidden page from running on.
 * @param {number} until
 */
function pace(until) {
  return new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), until - performance.now() - 8));
}

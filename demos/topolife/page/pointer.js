// The mouse, the pen and fingers. A stroke is recorded only when it ends, so a second finger can call it off.
import {canvas} from './dom.js';
import {centreOf} from './geometry.js';

/** @import {Page} from './app.js' */
/** @import {Cursor} from './cursor.js' */
/** @import {Stroke} from './editor.js' */

/** A press that travels fewer pixels than this is a click. */
const SLOP = 6;

/**
 * What a drag does. Unless the user has chosen, a mouse draws on what is flat, and a finger moves the view.
 * @param {Page} page
 * @param {boolean} isTouch
 */
export function toolOf({model, watcher}, isTouch) {
  return model.state.tool ?? (isTouch || watcher.shown?.view.isSolid ? 'move' : 'draw');
}

/** @param {MouseEvent | Touch} event */
function pixelOf({clientX, clientY}) {
  const {left, top} = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
const between = (from, to) => [to[0] - from[0], to[1] - from[1]];

export class Pointer {
  #page;
  #cursor;
  /** @type {Map<number, number[]>} Where each pointer that is down was last. */
  #down = new Map();
  /** @type {Stroke | null} */
  #stroke = null;
  /** How far this press has gone. It is infinite for one that can no longer be a click. */
  #travel = 0;
  #slides = false;

  /**
   * @param {Page} page
   * @param {Cursor} cursor
   */
  constructor(page, cursor) {
    this.#page = page;
    this.#cursor = cursor;
  }

  listen() {
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onpointerleave = () => this.#cursor.mark(canvas.matches(':focus-visible') ? this.#cursor.place : null);
    // A finger that lands beside the world scrolls the page.
    canvas.addEventListener('touchstart', (event) => {
      const {shown, lens} = this.#page.watcher;
      const isOnWorld = lens && shown?.view.covers(lens, pixelOf(event.touches[0]));
      if (isOnWorld || event.touches.length > 1) event.preventDefault();
    }, {passive: false});
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
      // A pinch on a trackpad comes as small turns of the wheel, with Ctrl.
      const factor = 2 ** (-event.deltaY * pixels / (event.ctrlKey ? 100 : 300));
      this.#page.stage.move([-event.deltaX * pixels, 0], factor, pixelOf(event));
    }, {passive: false});
  }

  /** Where cells are too small to see, nothing is drawn. */
  get #canDraw() {
    const {shown} = this.#page.watcher;
    return shown && (shown.window?.block ?? 1) === 1;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const {editor, stage} = this.#page;
    canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, pixelOf(event));
    this.#dropStroke();
    this.#slides = event.button !== 0 || event.shiftKey;
    const cell = stage.cellAt(pixelOf(event));
    const mayDraw = this.#down.size === 1 && !this.#slides && this.#canDraw;
    this.#travel = mayDraw ? 0 : Infinity;
    const tool = toolOf(this.#page, event.pointerType === 'touch');
    if (!mayDraw || !cell || tool === 'move') return;
    this.#stroke = {cells: [cell], state: tool === 'erase' ? 0 : stage.stateAfter(cell)};
    editor.strokes.add(this.#stroke);
    stage.redraw();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const {stage} = this.#page;
    const [from, to] = [this.#down.get(event.pointerId), pixelOf(event)];
    if (!from) return this.#cursor.mark(this.#canDraw ? stage.cellAt(to) : null);
    const before = [...this.#down.values()];
    this.#down.set(event.pointerId, to);
    this.#travel += Math.hypot(...between(from, to));
    if (this.#travel >= SLOP) this.#cursor.mark(null);
    if (before.length > 1) this.#pinch(before, [...this.#down.values()]);
    else if (this.#stroke) this.#extend(this.#stroke, from, to);
    else if (this.#slides) stage.move(between(from, to));
    else if (this.#travel >= SLOP) stage.drag(between(from, to));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const {editor, stage} = this.#page;
    if (!this.#down.delete(event.pointerId)) return;
    const stroke = this.#stroke;
    this.#dropStroke();
    if (event.type === 'pointercancel') return;
    const cell = stage.cellAt(pixelOf(event));
    if (stroke) editor.draw({...stroke, cells: [...new Map(stroke.cells.map((one) => [String(one), one])).values()]});
    else if (cell && this.#travel < SLOP) editor.draw({cells: [cell], state: stage.stateAfter(cell)});
    else return;
    this.#cursor.place = cell;
  }

  #dropStroke() {
    if (this.#stroke) this.#page.editor.strokes.delete(this.#stroke);
    this.#stroke = null;
    this.#page.stage.redraw();
  }

  /**
   * @param {Stroke} stroke
   * @param {number[]} from
   * @param {number[]} to
   */
  #extend(stroke, from, to) {
    const {cells} = stroke;
    const by = between(from, to);
    const samples = Math.ceil(Math.hypot(...by));
    for (let k = 1; k <= samples; ++k) {
      const cell = this.#page.stage.cellAt(from.map((start, axis) => start + by[axis] * k / samples));
      if (cell && String(cell) !== String(cells.at(-1))) cells.push(cell);
    }
    // Only a click toggles. A drag goes on drawing, whatever it starts from.
    if (cells.length > 1 && this.#page.model.state.tool !== 'erase') stroke.state = this.#page.stage.brush;
    this.#page.stage.redraw();
  }

  /**
   * @param {number[][]} before
   * @param {number[][]} after
   */
  #pinch(before, after) {
    const spread = (/** @type {number[][]} */ [one, other]) => Math.max(Math.hypot(...between(one, other)), 1);
    this.#page.stage.move(between(centreOf(before), centreOf(after)), spread(after) / spread(before), centreOf(after));
  }
}

// The canvas: the world, the strokes that the server has yet to show, the cursor, and the names of objects.
import {canvas} from './dom.js';
import {centreOf, trace} from './geometry.js';
import {INK, NEIGHBOUR, PAPER} from './inks.js';
import {Scene} from './scene.js';
import {indexIn} from './sheet.js';
import {SheetPainter} from './sheet_painter.js';

/** @import {Editor, Stroke} from './editor.js' */
/** @import {Lens} from './lens.js' */
/** @import {Model, World} from './model.js' */
/** @import {Cell} from './replies.js' */
/** @import {Shown, Watcher} from './watcher.js' */

/** @typedef {{cell: Cell, neighbours: Cell[]}} Mark */

/** The fewest pixels across that a cell can be hit at. */
const SMALLEST_AIMED = 4;

export class Stage {
  /** @type {Mark | null} The cell under the mouse or the keyboard's cursor. */
  mark = null;
  /** @type {{world: World, names: {cell: Cell, text: string}[]} | null} They show only on their own world. */
  labels = null;

  #model;
  #watcher;
  #editor;
  #isDue = false;

  /**
   * @param {Model} model
   * @param {Watcher} watcher
   * @param {Editor} editor
   */
  constructor(model, watcher, editor) {
    this.#model = model;
    this.#watcher = watcher;
    this.#editor = editor;
    for (const source of [model, watcher, editor]) source.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const {shown, lens} = this.#watcher;
      if (shown && lens) this.#draw(shown, lens);
    });
  }

  /** @param {number[]} pixel */
  cellAt(pixel) {
    const {shown, lens} = this.#watcher;
    return shown && lens && shown.view.cellAt(lens, pixel);
  }

  get brush() {
    return this.#model.brushAmong(this.#watcher.shown?.frame.palette.length ?? 2);
  }

  /**
   * The state that a click gives a cell: that of the brush, unless it has that already.
   * @param {Cell} cell
   */
  stateAfter(cell) {
    const {shown} = this.#watcher;
    return shown && this.#bytesOf(shown)[placeOf(shown, cell)] === this.brush ? 0 : this.brush;
  }

  /** Zooms in on a lattice whose cells are too small to aim at. */
  makeDrawable() {
    const {shown, lens} = this.#watcher;
    if (!shown || !lens || shown.view instanceof Scene || lens.scale * shown.view.tiling.side >= SMALLEST_AIMED) return;
    this.#watcher.fit();
    const whole = this.#watcher.lens;
    if (whole) this.lookAt(shown.view.middleCell(whole));
  }

  /** @param {Cell} cell It is put in the middle, facing the viewer and large enough to make out. */
  lookAt(cell) {
    const {shown, lens} = this.#watcher;
    if (!shown || !lens) return;
    if (!shown.view.outlineOf(lens, cell)) this.#watcher.fit();
    const camera = shown.view.cameraOn(this.#watcher.lens ?? lens, cell);
    if (camera) this.#model.update({camera});
  }

  /**
   * Moves the view.
   * @param {number[]} by Pixels.
   * @param {number} factor
   * @param {number[]} [about] The pixel that stays still as it zooms; by default the middle.
   */
  move(by, factor = 1, about = undefined) {
    const {shown, lens} = this.#watcher;
    if (!shown || !lens) return;
    const still = about ?? [lens.width / 2, lens.height / 2];
    this.#model.update({camera: lens.moved(by, factor, still, shown.view.scalesFor(lens))});
  }

  /** @param {number[]} by Pixels, which turn a solid and slide anything else. */
  drag(by) {
    const {shown, lens} = this.#watcher;
    if (shown?.view.isSolid && lens) this.#model.update({camera: lens.turned(by.map((pixels) => pixels / 2))});
    else this.move(by);
  }

  /**
   * The frame's bytes, with whatever has been drawn since.
   * @param {Shown} shown
   */
  #bytesOf(shown) {
    /** @type {Stroke[]} */
    let strokes = [];
    for (const world of this.#model.ancestry()) {
      if (world.step === shown.world.step) break;
      const {change} = this.#model.stepAt(world);
      if (change.kind !== 'stroke') {
        strokes = [];
        break;
      }
      strokes.unshift(change);
    }
    strokes.push(...this.#editor.strokes);
    const bytes = strokes.length > 0 ? shown.frame.bytes.slice() : shown.frame.bytes;
    for (const {cells, state} of strokes) {
      for (const cell of cells) bytes[placeOf(shown, cell)] = state;
    }
    return bytes;
  }

  /**
   * @param {Shown} shown
   * @param {Lens} lens
   */
  #draw(shown, lens) {
    [canvas.width, canvas.height] = [lens.width * devicePixelRatio, lens.height * devicePixelRatio];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = 'round';
    const {view, window, frame: {palette}} = shown;
    const cells = {window, palette, bytes: this.#bytesOf(shown)};
    if (view instanceof Scene) view.paint(pen, lens, cells);
    else new SheetPainter(pen, view, lens).paint(cells);

    const outlineOf = (/** @type {Cell} */ cell) => view.outlineOf(lens, cell);
    if (this.mark) drawMark(pen, outlineOf(this.mark.cell), this.mark.neighbours.map(outlineOf));
    if (this.labels?.world.step !== shown.world.step || this.labels.world.elapsed !== shown.world.elapsed) return;
    const inSight = this.labels.names.filter(({cell}) => outlineOf(cell)?.some((corner) => lens.holds(corner)) &&
      (!(view instanceof Scene) || view.isInSight(lens.camera, cell)));
    drawLabels(pen, inSight.map(({cell, text}) => ({text, outline: outlineOf(cell)})));
  }
}

/**
 * @param {Shown} shown
 * @param {Cell} cell
 */
function placeOf({view, window}, cell) {
  return view instanceof Scene ? view.indexOf(cell) : indexIn(window, cell);
}

/**
 * A ring and dots, each edged with white, since any fill could be taken for a state.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][] | null} outline
 * @param {(number[][] | null)[]} neighbours
 */
function drawMark(pen, outline, neighbours) {
  for (const other of neighbours) {
    if (!other) continue;
    const [x, y] = centreOf(other);
    const radius = Math.min(0.4 * Math.hypot(other[0][0] - x, other[0][1] - y), 7);
    if (radius < 1) continue;
    const dot = new Path2D();
    dot.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, {fillStyle: NEIGHBOUR, strokeStyle: PAPER, lineWidth: 2});
    pen.stroke(dot);
    pen.fill(dot);
  }
  if (!outline) return;
  const ring = trace(new Path2D(), outline);
  Object.assign(pen, {strokeStyle: PAPER, lineWidth: 5}).stroke(ring);
  Object.assign(pen, {strokeStyle: INK, lineWidth: 2.5}).stroke(ring);
}

/**
 * One that would cover another is left out.
 * @param {CanvasRenderingContext2D} pen
 * @param {{text: string, outline: number[][] | null}[]} labels
 */
function drawLabels(pen, labels) {
  Object.assign(pen, {font: '12px system-ui, sans-serif', fillStyle: INK, strokeStyle: PAPER, lineWidth: 4});
  /** @type {{x: number, y: number, width: number}[]} */
  const placed = [];
  for (const {text, outline} of labels) {
    if (!outline) continue;
    const {width} = pen.measureText(text);
    const [x, y] = [centreOf(outline)[0], Math.min(...outline.map((corner) => corner[1])) - 4];
    const onSameLine = placed.filter((other) => Math.abs(other.y - y) < 14);
    if (onSameLine.some((other) => Math.abs(other.x - x) < (other.width + width) / 2 + 4)) continue;
    placed.push({x, y, width});
    pen.strokeText(text, x - width / 2, y);
    pen.fillText(text, x - width / 2, y);
  }
}

// A lattice, seen flat. It may be of any size, since only the window that is in view is asked for, and when cells are
// smaller than pixels that comes in blocks.
import {boxAround, centreOf, clamp} from './geometry.js';
import {PLAIN_CELL, USUAL_ANGLES} from './lens.js';
import {layOut, lengthsOf, productOf, withFewSlices} from './slices.js';
import {Tiling} from './tiling.js';

/** @import {Framing, Lens} from './lens.js' */
/** @import {Cell, Lattice, Region, Window} from './replies.js' */
/** @import {Slice} from './slices.js' */

const FURTHEST = 2 ** 62 - 1024;
const MOST_BLOCKS = 2 ** 21;
/** A bounded axis up to this long is fitted whole, whatever lives on it. */
const SHORT_AXIS = 256;

/**
 * The place of a cell's byte among a window's, or -1.
 * @param {Window | null} window
 * @param {Cell} cell
 */
export function indexIn(window, cell) {
  if (window?.block !== 1 || cell.length !== window.min.length) return -1;
  let index = 0;
  for (let axis = cell.length - 1; axis >= 0; --axis) {
    if (cell[axis] < window.min[axis] || cell[axis] > window.max[axis]) return -1;
    index = index * (window.max[axis] - window.min[axis] + 1) + (cell[axis] - window.min[axis]);
  }
  return index;
}

/** @param {Window} window */
export function blocksAlong(window) {
  return lengthsOf(window).map((length, axis) => axis < 2 ? Math.ceil(length / window.block) : length);
}

/**
 * @param {Region} box
 * @param {Cell} cell
 */
const holds = ({min, max}, cell) => cell.every((value, axis) => value >= min[axis] && value <= max[axis]);

/** @param {Region} box The corners of its first two axes. A line is one row. */
export function cornersOf({min: [left, top = 0], max: [right, bottom = 0]}) {
  return [[left, top], [right + 1, top], [right + 1, bottom + 1], [left, bottom + 1]];
}

export class Sheet {
  isSolid = false;
  firstAngles = USUAL_ANGLES;
  /** @type {{box: Region | null, slices: Slice[], gap: number}} */
  #layout = {box: null, slices: [{rest: [], offset: [0, 0]}], gap: 0};

  /** @param {Lattice} lattice */
  constructor({axes, tiling}) {
    this.axes = axes;
    this.tiling = new Tiling(tiling);
    /** @type {Region} */
    this.extent = {
      min: axes.map(({origin, length}) => length ? origin : -FURTHEST),
      max: axes.map(({origin, length}) => length ? origin + length - 1 : FURTHEST),
    };
  }

  /**
   * @param {Region | null} live
   * @returns {Framing}
   */
  framingFor(live) {
    const spans = this.axes.map(({origin, length}, axis) => {
      if (length && (length <= SHORT_AXIS || !live)) return [origin, origin + length - 1];
      const [first, last] = live ? [live.min[axis], live.max[axis]] : [0, 0];
      const least = this.axes.length > 2 ? 3 : Math.max(18 - (last - first) / 2, 6);
      const margin = Math.ceil(Math.max((last - first) / 12, least));
      return [Math.max(first - margin, this.extent.min[axis]), Math.min(last + margin, this.extent.max[axis])];
    });
    const region = {min: spans.map(([first]) => first), max: spans.map(([, last]) => last)};
    if (this.axes.length > 2) {
      const box = withFewSlices(region);
      const [width, height] = layOut(box).size;
      return {x: width / 2, y: height / 2, width, height, box};
    }
    const {min, max} = boxAround(cornersOf(region).map((corner) => this.tiling.toPage(corner)));
    const overhang = this.tiling.isSquare ? 0 : 2 * this.tiling.side;
    const [width, height] = [max[0] - min[0] + overhang, max[1] - min[1] + overhang];
    return {x: (min[0] + max[0]) / 2, y: (min[1] + max[1]) / 2, width, height, box: null};
  }

  /**
   * The least and the most pixels to the unit.
   * @param {Lens} lens
   */
  scalesFor(lens) {
    const longest = Math.max(...lengthsOf(this.boxIn(lens)).slice(0, 2)) * Math.sqrt(this.layoutIn(lens).slices.length);
    return [Math.min(lens.width, lens.height) / longest / 4, 160];
  }

  /** @param {Lens} lens The cells that have a place on the page. */
  boxIn(lens) {
    return lens.camera.box ?? this.extent;
  }

  /** @param {Lens} lens */
  layoutIn({camera: {box}}) {
    if (box && box !== this.#layout.box) this.#layout = {box, ...layOut(box)};
    return this.#layout;
  }

  /**
   * The slices that are in view, or within so many pixels of it, each with its part that is.
   * @param {Lens} lens
   * @returns {{slice: Slice, part: Region}[]}
   */
  partsIn(lens, more = 0) {
    const box = this.boxIn(lens);
    const seen = boxAround(lens.corners(more).map((corner) => this.tiling.toLattice(corner)));
    const flat = box.min.slice(0, 2);
    return this.layoutIn(lens).slices.map((slice) => {
      const edge = (/** @type {number[]} */ corner, /** @type {number} */ k) => Math.floor(corner[k] - slice.offset[k]);
      const min = flat.map((_, k) => Math.max(edge(seen.min, k) - this.tiling.slack[k], box.min[k]));
      const max = flat.map((_, k) => Math.min(edge(seen.max, k) + this.tiling.slack[k], box.max[k]));
      return {slice, part: {min: [...min, ...slice.rest], max: [...max, ...slice.rest]}};
    }).filter(({part}) => lengthsOf(part).every((length) => length > 0));
  }

  /**
   * It reaches a little past the view, so that a drag has something to show before the next frame comes.
   * @param {Lens} lens
   * @returns {Window | null}
   */
  windowFor(lens) {
    const parts = this.partsIn(lens, 60);
    if (parts.length === 0) return null;
    const {min, max} = boxAround(parts.flatMap(({part}) => [part.min, part.max]));
    let block = 2 ** Math.max(Math.ceil(-Math.log2(lens.scale * this.tiling.side)), 0);
    while (productOf(blocksAlong({min, max, block})) > MOST_BLOCKS) block *= 2;
    // Blocks stay where they are as the view moves, or else they would shimmer.
    const box = this.boxIn(lens);
    const aligned = min.map((first, k) => k < 2 ? Math.max(Math.floor(first / block) * block, box.min[k]) : first);
    return {min: aligned, max, block};
  }

  /**
   * Whether some of a box of cells is out of view.
   * @param {Lens} lens
   * @param {Region} live
   */
  hides(lens, live) {
    const parts = this.partsIn(lens);
    const seen = parts.length > 0 && boxAround(parts.flatMap(({part}) => [part.min, part.max]));
    return !seen || !holds(seen, live.min) || !holds(seen, live.max);
  }

  /**
   * @param {Lens} lens
   * @param {number[]} pixel
   * @returns {Cell | null}
   */
  cellAt(lens, pixel) {
    const [x, y] = lens.toPage(pixel);
    for (const {rest, offset} of this.layoutIn(lens).slices) {
      const flat = this.tiling.cellAt([x - offset[0], y - offset[1]]);
      const cell = this.axes.length === 1 && flat[1] === 0 ? [flat[0]] : [...flat, ...rest];
      if (cell.length === this.axes.length && holds(this.boxIn(lens), cell)) return cell;
    }
    return null;
  }

  /**
   * Whether a pixel is on the world, and not beside it.
   * @param {Lens} lens
   * @param {number[]} pixel
   */
  covers(lens, pixel) {
    return this.cellAt(lens, pixel) !== null;
  }

  /**
   * Null if the cell has no place on the page.
   * @param {Lens} lens
   * @param {Cell} cell
   */
  cameraOn(lens, cell) {
    const outline = this.outlineOf(lens, cell);
    return outline && lens.centred(lens.toPage(centreOf(outline)), PLAIN_CELL / this.tiling.side);
  }

  /**
   * The cell that is nearest the middle of the view.
   * @param {Lens} lens
   * @returns {Cell}
   */
  middleCell(lens) {
    const parts = this.partsIn(lens);
    const {min, max} = parts[Math.floor(parts.length / 2)]?.part ?? this.boxIn(lens);
    return this.cellAt(lens, [lens.width / 2, lens.height / 2]) ??
      min.map((first, k) => clamp(Math.floor((first + max[k]) / 2), first, max[k]));
  }

  /**
   * In pixels; null if the cell has no place on the page.
   * @param {Lens} lens
   * @param {Cell} cell
   */
  outlineOf(lens, cell) {
    const box = this.boxIn(lens);
    if (cell.length !== this.axes.length || !holds(box, cell)) return null;
    const number = indexIn({min: box.min.slice(2), max: box.max.slice(2), block: 1}, cell.slice(2));
    const {offset} = this.layoutIn(lens).slices[number];
    return this.tiling.outlineOf(cell).map(([x, y]) => lens.toCanvas([x + offset[0], y + offset[1]]));
  }

  /**
   * For each edge of a cell, whether it lies on a seam.
   * @param {Cell} cell
   */
  seamsOf(cell) {
    const {min, max} = this.extent;
    const isNearEnd = cell.some((value, k) => Math.min(value - min[k], max[k] - value) <= this.tiling.slack[k]);
    if (!isNearEnd) return [];
    return this.tiling.beyondEdges(cell).map((beyond) => {
      const passed = this.axes.filter((_, k) => beyond[k] < min[k] || beyond[k] > max[k]);
      return passed.length > 0 && passed.every(({isGlued}) => isGlued);
    });
  }
}

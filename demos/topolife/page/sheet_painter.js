// Draws a lattice. Squares, and any cells too small to have a shape, are the pixels of one picture, stretched to fit.
import {trace} from './geometry.js';
import {channelsOf, mixed, PAPER, QUIET} from './inks.js';
import {blocksAlong, cornersOf, indexIn} from './sheet.js';
import {labelOf, lengthsOf, productOf} from './slices.js';

/** @import {Lens} from './lens.js' */
/** @import {Region, Window} from './replies.js' */
/** @import {Sheet} from './sheet.js' */
/** @import {Slice} from './slices.js' */

/** @typedef {{window: Window | null, bytes: Uint8Array, palette: string[]}} Cells */

/** The fewest pixels across at which squares are parted by lines, and other tiles have their own shapes. */
const PARTED = 6;
const SHAPED = 4;

/**
 * The colour of each byte, as four channels. However few cells of a block are alive, it shows.
 * @param {string[]} palette
 * @param {boolean} isShaded
 */
function coloursOf(palette, isShaded) {
  const states = palette.map(channelsOf);
  const colours = Array.from({length: 256}, (_, byte) =>
    isShaded && byte > 0 ? mixed(states[0], states[1], 0.55 + 0.45 * byte / 255) : states[byte] ?? states[1]);
  return new Uint32Array(Uint8Array.from(colours.flatMap((channels) => [...channels, 255])).buffer);
}

/**
 * The rows of one slice of the window.
 * @param {Cells & {window: Window}} cells
 * @param {Uint32Array} colours
 * @param {Slice} slice
 */
function pictureOf({window, bytes}, colours, {rest}) {
  const number = indexIn({min: window.min.slice(2), max: window.max.slice(2), block: 1}, rest);
  if (number < 0) return null;
  const [width, height = 1] = blocksAlong(window);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let k = 0, first = number * pixels.length; k < pixels.length; ++k) pixels[k] = colours[bytes[first + k]];
  return image;
}

export class SheetPainter {
  #pen;
  #sheet;
  #lens;
  static #scratch = document.createElement('canvas');

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Sheet} sheet
   * @param {Lens} lens
   */
  constructor(pen, sheet, lens) {
    this.#pen = pen;
    this.#sheet = sheet;
    this.#lens = lens;
  }

  /** @param {Cells} cells */
  paint(cells) {
    const {tiling} = this.#sheet;
    const {window, palette} = cells;
    const side = this.#lens.scale * tiling.side;
    const colours = coloursOf(palette, window?.block !== 1);
    for (const {slice, part} of this.#sheet.partsIn(this.#lens)) {
      if (!tiling.isSquare && side >= SHAPED && window?.block === 1) {
        this.#paintTiles(cells, part, Math.min(side / PARTED, 1));
        continue;
      }
      const ground = trace(new Path2D(), cornersOf(part).map((corner) => this.#toCanvas(slice, corner)));
      this.#pen.fillStyle = palette[0];
      this.#pen.fill(ground);
      const picture = window && pictureOf({...cells, window}, colours, slice);
      if (picture) this.#stretch(picture, window, slice, ground);
      if (tiling.isSquare && side >= PARTED) this.#rule(slice, part);
      if (slice.rest.length > 0) this.#label(slice);
    }
  }

  /**
   * @param {Slice} slice
   * @param {number[]} point
   */
  #toCanvas({offset}, [x, y]) {
    return this.#lens.toCanvas(this.#sheet.tiling.toPage([x + offset[0], y + offset[1]]));
  }

  /**
   * @param {ImageData} picture
   * @param {Window} window
   * @param {Slice} slice
   * @param {Path2D} ground
   */
  #stretch(picture, window, slice, ground) {
    const [pen, scratch] = [this.#pen, SheetPainter.#scratch];
    if (scratch.width !== picture.width || scratch.height !== picture.height) {
      [scratch.width, scratch.height] = [picture.width, picture.height];
    }
    scratch.getContext('2d', {willReadFrequently: true})?.putImageData(picture, 0, 0);
    const {across, down} = this.#sheet.tiling;
    const size = this.#lens.scale * window.block;
    const [x, y] = this.#toCanvas(slice, cornersOf(window)[0]);
    pen.save();
    // A line that is thinner than its blocks is let stand out, or it could not be seen.
    if (productOf(lengthsOf(window).slice(1, 2)) >= window.block) pen.clip(ground);
    pen.transform(size * across[0], size * across[1], size * down[0], size * down[1], x, y);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(scratch, 0, 0);
    pen.restore();
  }

  /**
   * @param {Slice} slice
   * @param {Region} part
   */
  #rule(slice, part) {
    const [[left, top], , [right, bottom]] = cornersOf(part).map((corner) => this.#toCanvas(slice, corner));
    const {scale} = this.#lens;
    this.#pen.fillStyle = PAPER;
    for (let x = left; x < right + 1; x += scale) this.#pen.fillRect(x - 0.5, top, 1, bottom - top);
    for (let y = top; y < bottom + 1; y += scale) this.#pen.fillRect(left, y - 0.5, right - left, 1);
  }

  /** @param {Slice} slice */
  #label(slice) {
    const box = this.#sheet.boxIn(this.#lens);
    const text = labelOf(slice);
    const room = [lengthsOf(box)[0], this.#sheet.layoutIn(this.#lens).gap].map((length) => length * this.#lens.scale);
    const size = Math.min(13, 0.85 * room[1], 2 * room[0] / text.length);
    if (size < 7) return;
    const [x, y] = this.#toCanvas(slice, box.min);
    Object.assign(this.#pen, {font: `${size}px system-ui, sans-serif`, fillStyle: QUIET});
    this.#pen.fillText(text, x, y - size / 3);
  }

  /**
   * @param {Cells} cells
   * @param {Region} part
   * @param {number} lineWidth
   */
  #paintTiles({window, bytes, palette}, {min, max}, lineWidth) {
    const pen = this.#pen;
    Object.assign(pen, {strokeStyle: PAPER, lineWidth});
    for (let row = 0; row <= max[1] - min[1]; ++row) {
      /** @type {Path2D[]} */
      const byState = [];
      for (let column = 0; column <= max[0] - min[0]; ++column) {
        const cell = [min[0] + column, min[1] + row];
        const outline = this.#sheet.tiling.outlineOf(cell).map((corner) => this.#lens.toCanvas(corner));
        trace(byState[bytes[indexIn(window, cell)] ?? 0] ??= new Path2D(), outline);
      }
      byState.forEach((path, state) => {
        pen.fillStyle = palette[state];
        pen.fill(path);
        pen.stroke(path);
      });
    }
  }
}

// Where the cells of a lattice's first two axes lie on the page.
import {centreOf, encloses} from './geometry.js';

/** @type {import('./replies.js').TilingData} */
const SQUARES = {period: [1, 1], outlines: [[[0, 0], [1, 0], [1, 1], [0, 1]]], repeats: [[1, 0], [0, 1]]};

export class Tiling {
  #data;
  #origin;

  /** @param {import('./replies.js').TilingData | null} data */
  constructor(data) {
    this.#data = data ?? SQUARES;
    const {period, outlines, repeats} = this.#data;
    this.isSquare = !data;
    /** How far a cell is from the next along each axis, on average. */
    this.across = repeats[0].map((distance) => distance / period[0]);
    this.down = repeats[1].map((distance) => distance / period[1]);
    /** How many cells a cell may lie from where that average would put it. */
    this.slack = data ? period : [0, 0];
    /** About how wide a cell is. */
    this.side = Math.sqrt(Math.abs(this.across[0] * this.down[1] - this.across[1] * this.down[0]));
    const middle = centreOf(outlines.map(centreOf));
    this.#origin = [0, 1].map((k) => middle[k] - (repeats[0][k] + repeats[1][k]) / 2);
  }

  /**
   * Cell (x, y) lies about the image of (x + 1/2, y + 1/2).
   * @param {number[]} point
   */
  toPage([x, y]) {
    return this.#origin.map((start, k) => start + x * this.across[k] + y * this.down[k]);
  }

  /** @param {number[]} point */
  toLattice(point) {
    const [x, y] = this.#origin.map((start, k) => point[k] - start);
    const {across, down} = this;
    const area = across[0] * down[1] - across[1] * down[0];
    return [(x * down[1] - y * down[0]) / area, (across[0] * y - across[1] * x) / area];
  }

  /** @param {number[]} cell */
  outlineOf([x, y = 0]) {
    const {period, outlines, repeats: [right, below]} = this.#data;
    const [column, row] = [Math.floor(x / period[0]), Math.floor(y / period[1])];
    const [dx, dy] = [column * right[0] + row * below[0], column * right[1] + row * below[1]];
    return outlines[(y - row * period[1]) * period[0] + x - column * period[0]]
        .map((corner) => [corner[0] + dx, corner[1] + dy]);
  }

  /** @param {number[]} point */
  cellAt(point) {
    const [x, y] = this.toLattice(point).map(Math.floor);
    for (let dy = -this.slack[1]; dy <= this.slack[1]; ++dy) {
      for (let dx = -this.slack[0]; dx <= this.slack[0]; ++dx) {
        if (encloses(this.outlineOf([x + dx, y + dy]), point)) return [x + dx, y + dy];
      }
    }
    return [x, y];
  }

  /**
   * The cell that lies beyond each edge of one.
   * @param {number[]} cell
   */
  beyondEdges(cell) {
    const outline = this.outlineOf(cell);
    const centre = centreOf(outline);
    return outline.map((corner, k) => {
      const middle = centreOf([corner, outline[(k + 1) % outline.length]]);
      return this.cellAt(middle.map((value, axis) => value + (value - centre[axis]) / 10));
    });
  }
}

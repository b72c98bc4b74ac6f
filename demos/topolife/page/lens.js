// From the page, where a cell is about one unit across, to the pixels of the canvas and back.
import {clamp} from './geometry.js';

/**
 * A rectangle of the page that is kept in view, whatever the shape of the canvas.
 * @typedef {object} Framing
 * @property {number} x The middle.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {import('./replies.js').Region | null} box Past two dimensions, the part of the lattice that is laid out.
 */

/** @typedef {Framing & {subject: string, turn: number, tilt: number}} Camera The angles are in degrees. */

const MARGIN = 4;

/** So many pixels across, a cell is easy to make out. */
export const PLAIN_CELL = 10;

export const USUAL_ANGLES = {turn: 25, tilt: 40};

/**
 * @param {import('./watcher.js').View} view
 * @param {import('./replies.js').Frame} frame
 * @param {string} subject
 * @returns {Camera}
 */
export function fitted(view, frame, subject) {
  return {...view.framingFor(frame.bounds), subject, ...view.firstAngles};
}

export class Lens {
  /**
   * @param {Camera} camera
   * @param {number} width
   * @param {number} height
   */
  constructor(camera, width, height) {
    this.camera = camera;
    this.width = Math.max(width, 4 * MARGIN);
    this.height = Math.max(height, 4 * MARGIN);
    /** Pixels to the unit. */
    this.scale = Math.min((this.width - 2 * MARGIN) / camera.width, (this.height - 2 * MARGIN) / camera.height);
  }

  /** @param {number[]} point */
  toCanvas([x, y]) {
    return [this.width / 2 + this.scale * (x - this.camera.x), this.height / 2 + this.scale * (y - this.camera.y)];
  }

  /** @param {number[]} pixel */
  toPage([x, y]) {
    return [this.camera.x + (x - this.width / 2) / this.scale, this.camera.y + (y - this.height / 2) / this.scale];
  }

  /** @param {number[]} pixel Whether it is on the canvas. */
  holds([x, y]) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** The corners of the canvas on the page, with so many pixels more on each side. */
  corners(more = 0) {
    const [right, bottom] = [this.width + more, this.height + more];
    return [[-more, -more], [right, -more], [right, bottom], [-more, bottom]].map((pixel) => this.toPage(pixel));
  }

  /**
   * The camera after the page has been dragged by so many pixels, and magnified about one.
   * @param {number[]} by
   * @param {number} factor
   * @param {number[]} about
   * @param {number[]} scales The least and the most pixels to the unit.
   * @returns {Camera}
   */
  moved(by, factor, about, [least, most]) {
    // Far from the origin, a number cannot tell one cell from the next.
    const finest = 2 ** 51 / Math.max(Math.abs(this.camera.x), Math.abs(this.camera.y));
    const scale = clamp(this.scale * factor, Math.min(least, this.scale), Math.max(Math.min(most, finest), this.scale));
    const [x, y] = this.toPage([about[0] - by[0], about[1] - by[1]]);
    return {
      ...this.camera,
      x: x - (about[0] - this.width / 2) / scale,
      y: y - (about[1] - this.height / 2) / scale,
      width: this.camera.width * this.scale / scale,
      height: this.camera.height * this.scale / scale,
    };
  }

  /**
   * The camera with a point of the page in the middle, and at least so many pixels to the unit.
   * @param {number[]} point
   * @param {number} least
   * @returns {Camera}
   */
  centred([x, y], least) {
    const shrinking = Math.min(this.scale / least, 1);
    return {...this.camera, x, y, width: this.camera.width * shrinking, height: this.camera.height * shrinking};
  }

  /**
   * The camera after a solid has been turned by so many degrees.
   * @param {number[]} by
   * @returns {Camera}
   */
  turned([turn, tilt]) {
    return {...this.camera, turn: this.camera.turn + turn, tilt: clamp(this.camera.tilt + tilt, -90, 90)};
  }
}

// Cells that each have an outline of their own, flat or on a solid: all that is not a lattice, and a lattice's surface.
import {boxAround, centreOf, clamp, encloses, trace} from './geometry.js';
import {channelsOf, LINE, mixed, PAPER, SEAM} from './inks.js';
import {indexIn} from './sheet.js';

/** @import {Framing, Lens} from './lens.js' */
/** @import {Cell, SceneData, Window} from './replies.js' */
/** @import {Sheet} from './sheet.js' */

/**
 * A cell as it is seen from one side.
 * @typedef {{index: number, corners: number[][], centre: number[], reach: number, light: number, path: Path2D}} Face
 */

const SHADES = 24;

/**
 * From a lamp above the viewer's left shoulder. Both sides of a face are lit, since a surface may have only one.
 * @param {number[][]} corners
 */
function lightOn(corners) {
  let [x, y, z] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  const facing = Math.sign(z) * (-0.35 * x - 0.45 * y + 0.82 * z) / (Math.hypot(x, y, z) || 1);
  return 0.7 + 0.3 * Math.round(SHADES * clamp(facing, 0, 1)) / SHADES;
}

export class Scene {
  #outlines;
  #links;
  #size;
  #sheet;
  /** For each cell, the edges of its outline that lie on a seam. */
  #seams;
  /** @type {{angles: string, faces: Face[], backToFront: Face[]}} */
  #seen = {angles: '', faces: [], backToFront: []};
  /** @type {Map<string, string>} */
  #shades = new Map();

  /**
   * @param {SceneData} data
   * @param {Sheet | null} sheet The lattice that this is the surface of.
   */
  constructor({outlines, links, isSolid}, sheet) {
    const {min, max} = boxAround(outlines.flat().concat(outlines.length > 0 ? [] : [[0, 0, 0], [1, 1, 0]]));
    // It is centred, and a thousand units long, since a canvas draws very small shapes badly.
    const scale = 1000 / Math.max(...max.map((last, axis) => last - min[axis]), Number.MIN_VALUE);
    this.#outlines = outlines.map((outline) =>
      outline.map((corner) => corner.map((value, axis) => scale * (value - (min[axis] + max[axis]) / 2))));
    const radius = this.#outlines.flat().reduce((most, corner) => Math.max(most, Math.hypot(...corner)), 1);
    this.#size = [0, 1].map((axis) => isSolid ? 2 * radius : Math.max(scale * (max[axis] - min[axis]), 1));
    this.#links = links;
    this.#sheet = sheet;
    this.isSolid = isSolid;
    this.#seams = outlines.map((outline, index) => {
      // Each edge of the flat cell has been cut into pieces, to follow the surface.
      const seams = sheet?.seamsOf(this.#cellOf(index)) ?? [];
      return [...outline.keys()].filter((edge) => seams[Math.floor(edge * seams.length / outline.length)]);
    });
  }

  /** @returns {Framing} */
  framingFor() {
    return {x: 0, y: 0, width: this.#size[0], height: this.#size[1], box: null};
  }

  scalesFor() {
    return [0.05, 200];
  }

  /** @returns {Window | null} */
  windowFor() {
    return this.#sheet && {...this.#sheet.extent, block: 1};
  }

  hides() {
    return false;
  }

  /** @param {Cell} cell */
  indexOf(cell) {
    return indexIn(this.windowFor() ?? {min: [0], max: [this.#outlines.length - 1], block: 1}, cell);
  }

  /**
   * The nearest to the viewer.
   * @param {Lens} lens
   * @param {number[]} pixel
   */
  cellAt(lens, pixel) {
    const point = lens.toPage(pixel);
    const face = this.#project(lens).backToFront.findLast(({corners}) => encloses(corners, point));
    return face ? this.#cellOf(face.index) : null;
  }

  /** @param {Lens} lens */
  middleCell(lens) {
    const {x, y} = lens.camera;
    return this.#best(lens, ({centre}) => Math.hypot(centre[0] - x, centre[1] - y) - centre[2]) ?? [0];
  }

  /**
   * The cell that lies next from one in a direction, as it is seen.
   * @param {Lens} lens
   * @param {Cell} cell
   * @param {number[]} direction
   */
  cellToward(lens, cell, [dx, dy]) {
    const {centre: [x, y, z], reach} = this.#project(lens).faces[this.indexOf(cell)];
    return this.#best(lens, ({centre}) => {
      const [ahead, aside] = [(centre[0] - x) * dx + (centre[1] - y) * dy, (centre[0] - x) * dy - (centre[1] - y) * dx];
      return ahead > reach / 10 ? Math.hypot(ahead, 1.5 * aside, centre[2] - z) : Infinity;
    }) ?? cell;
  }

  /**
   * In pixels.
   * @param {Lens} lens
   * @param {Cell} cell
   */
  outlineOf(lens, cell) {
    return this.#project(lens).faces[this.indexOf(cell)]?.corners.map((corner) => lens.toCanvas(corner)) ?? null;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Lens} lens
   * @param {import('./sheet_painter.js').Cells} cells
   */
  paint(pen, lens, {bytes, palette}) {
    const {faces, backToFront} = this.#project(lens);
    const [x, y] = lens.toCanvas([0, 0]);
    pen.save();
    pen.transform(lens.scale, 0, 0, lens.scale, x, y);
    Object.assign(pen, {strokeStyle: LINE, lineWidth: 1 / lens.scale});
    for (const link of this.#links) pen.stroke(trace(new Path2D(), link.map((index) => faces[index].centre)));

    const border = this.isSolid || this.#links.length > 0 ? LINE : PAPER;
    for (const {index, corners, path, reach, light} of backToFront) {
      pen.fillStyle = this.#shaded(palette[bytes[index] ?? 0], light);
      pen.fill(path);
      if (reach * lens.scale >= 3) {
        Object.assign(pen, {strokeStyle: this.#shaded(border, light), lineWidth: Math.min(reach / 8, 1 / lens.scale)});
        pen.stroke(path);
      }
      for (const edge of this.#seams[index]) {
        Object.assign(pen, {strokeStyle: SEAM, lineWidth: 2.5 / lens.scale});
        pen.stroke(trace(new Path2D(), [corners[edge], corners[(edge + 1) % corners.length]]));
      }
    }
    pen.restore();
  }

  /**
   * @param {number} index
   * @returns {Cell}
   */
  #cellOf(index) {
    if (!this.#sheet) return [index];
    const [across, down] = this.#sheet.axes;
    return [across.origin + index % across.length, down.origin + Math.floor(index / across.length)];
  }

  /**
   * @param {Lens} lens
   * @param {(face: Face) => number} costOf
   */
  #best(lens, costOf) {
    let [best, least] = [-1, Infinity];
    for (const face of this.#project(lens).faces) {
      const cost = costOf(face);
      if (cost < least) [best, least] = [face.index, cost];
    }
    return best < 0 ? null : this.#cellOf(best);
  }

  /** @param {Lens} lens */
  #project({camera}) {
    const angles = `${camera.turn} ${camera.tilt}`;
    if (angles === this.#seen.angles) return this.#seen;
    const [turn, tilt] = [camera.turn, camera.tilt].map((degrees) => degrees * Math.PI / 180);
    const turned = (/** @type {number[]} */ [x, y, z]) => {
      const near = z * Math.cos(turn) - x * Math.sin(turn);
      return [x * Math.cos(turn) + z * Math.sin(turn), near * Math.sin(tilt) - y * Math.cos(tilt),
        near * Math.cos(tilt) + y * Math.sin(tilt)];
    };
    const faces = this.#outlines.map((outline, index) => {
      const corners = this.isSolid ? outline.map(turned) : outline;
      const centre = centreOf(corners);
      const reach = Math.hypot(...corners[0].map((value, axis) => value - centre[axis]));
      const light = this.isSolid ? lightOn(corners) : 1;
      return {index, corners, centre, reach, light, path: trace(new Path2D(), corners)};
    });
    this.#seen = {angles, faces, backToFront: [...faces].sort((a, b) => a.centre[2] - b.centre[2])};
    return this.#seen;
  }

  /**
   * @param {string} hex
   * @param {number} light
   */
  #shaded(hex, light) {
    const shade = this.#shades.get(hex + light) ?? `rgb(${mixed([0, 0, 0], channelsOf(hex), light).join(' ')})`;
    this.#shades.set(hex + light, shade);
    return shade;
  }
}

// Cells that each have an outline of their own, flat or on a solid: all that is not a lattice, and a lattice's surface.
import {anglesFacing, faceAt, facesFrom, isInSight} from './faces.js';
import {boxAround, trace} from './geometry.js';
import {channelsOf, LINE, mixed, PAPER, SEAM} from './inks.js';
import {Lens, PLAIN_CELL, USUAL_ANGLES} from './lens.js';
import {indexIn} from './sheet.js';

/** @import {Angles, Face} from './faces.js' */
/** @import {Framing} from './lens.js' */
/** @import {Cell, SceneData, Window} from './replies.js' */
/** @import {Sheet} from './sheet.js' */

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
    this.firstAngles = this.#anglesForSeams();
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
    const face = faceAt(this.#project(lens).backToFront, lens.toPage(pixel));
    return face ? this.#cellOf(face.index) : null;
  }

  /**
   * Whether a pixel is on the world, and not beside it.
   * @param {Lens} lens
   * @param {number[]} pixel
   */
  covers(lens, pixel) {
    if (this.#links.length === 0) return this.cellAt(lens, pixel) !== null;
    return lens.toPage(pixel).every((value, axis) => Math.abs(value) <= this.#size[axis] / 2);
  }

  /**
   * @param {Angles} camera
   * @param {Cell} cell
   */
  isInSight(camera, cell) {
    const {faces, backToFront} = this.#project({camera});
    const face = faces[this.indexOf(cell)];
    return Boolean(face) && (!this.isSolid || isInSight(face, backToFront));
  }

  /**
   * Null if the cell has no place on the page.
   * @param {Lens} lens
   * @param {Cell} cell
   */
  cameraOn(lens, cell) {
    const outline = this.#outlines[this.indexOf(cell)];
    if (!outline) return null;
    const ways = this.isSolid ? anglesFacing(outline) : [];
    const angles = ways.find((way) => this.isInSight(way, cell)) ?? ways[0];
    const turned = new Lens({...lens.camera, ...angles}, lens.width, lens.height);
    const {centre, reach} = this.#project(turned).faces[this.indexOf(cell)];
    return turned.centred(centre, Math.min(PLAIN_CELL / 2 / reach, this.scalesFor()[1]));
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
    const wholeSeam = new Path2D();
    for (const face of backToFront) {
      const {index, corners, reach, light} = face;
      const path = face.path ??= trace(new Path2D(), corners);
      pen.fillStyle = this.#shaded(palette[bytes[index] ?? 0], light);
      pen.fill(path);
      if (reach * lens.scale >= 3) {
        Object.assign(pen, {strokeStyle: this.#shaded(border, light), lineWidth: Math.min(reach / 8, 1 / lens.scale)});
        pen.stroke(path);
      }
      for (const edge of this.#seams[index]) {
        Object.assign(pen, {strokeStyle: SEAM, lineWidth: 2.5 / lens.scale});
        const piece = trace(new Path2D(), [corners[edge], corners[(edge + 1) % corners.length]]);
        pen.stroke(piece);
        wholeSeam.addPath(piece);
      }
    }
    // What the surface hides of the seam shows through it, faintly.
    Object.assign(pen, {strokeStyle: SEAM, lineWidth: 1.5 / lens.scale, globalAlpha: 0.5}).stroke(wholeSeam);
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

  /** @param {{camera: Angles}} lens */
  #project({camera}) {
    const angles = `${camera.turn} ${camera.tilt}`;
    if (angles === this.#seen.angles) return this.#seen;
    const faces = facesFrom(this.#outlines, this.isSolid ? camera : null);
    this.#seen = {angles, faces, backToFront: [...faces].sort((a, b) => a.centre[2] - b.centre[2])};
    return this.#seen;
  }

  /** Of a few ways to look, the first that shows most of the seams, and above all of the one that may be mirrored. */
  #anglesForSeams() {
    const [across, down] = (this.#sheet?.axes ?? []).map(({length}) => length);
    if (!this.isSolid || !this.#seams.some((edges) => edges.length > 0)) return USUAL_ANGLES;
    const spread = (/** @type {number} */ length, /** @type {number} */ count) =>
      Array.from({length: count}, (_, k) => Math.floor((k + 0.5) * length / count));
    const samples = [...spread(down, 16).map((y) => y * across), ...spread(across, 8)]
        .filter((index) => this.#seams[index].length > 0);
    const ways = [USUAL_ANGLES.tilt, -USUAL_ANGLES.tilt, 75, -75].flatMap((tilt) =>
      Array.from({length: 4}, (_, k) => ({turn: USUAL_ANGLES.turn + 90 * k, tilt})));
    const counts = ways.map((camera) => {
      const {faces, backToFront} = this.#project({camera});
      return samples.filter((index) => isInSight(faces[index], backToFront)).length;
    });
    return ways[counts.findIndex((count) => count >= 0.9 * Math.max(...counts))];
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

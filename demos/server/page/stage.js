// Draws a scene's polygons on a canvas, flat or as a solid, and finds which cell is at a point.

const HOVERED = '#de6636';
const NEIGHBOUR = '#f0be5a';
const LIVE_NEIGHBOUR = '#a8690f';
const PAPER = '#fcfbf8';
const LINE = '#bac3bf';
const SHADES = 24;

/** A colour at each strength of light. */
function shadesOf(hex) {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return Array.from({length: SHADES + 1},
      (_, shade) => `rgb(${channels.map((channel) => channel * (0.7 + 0.3 * shade / SHADES)).join(' ')})`);
}

/** From a lamp above the viewer's left shoulder. Both sides of a face are lit, since a surface may have only one. */
function shadeOf(corners) {
  let [x, y, z] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  const facing = Math.sign(z) * (-0.35 * x - 0.45 * y + 0.82 * z) / (Math.hypot(x, y, z) || 1);
  return Math.round(SHADES * Math.min(Math.max(facing, 0), 1));
}

function meanOf(corners) {
  return [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
}

function encloses(corners, x, y) {
  let inside = false;
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    if ((a[1] <= y) !== (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])) inside = !inside;
  });
  return inside;
}

export class Stage {
  states = [];
  palette = [];
  hovered = -1;
  lit = new Set();
  isSolid = false;

  #canvas;
  #outlines = [];
  #links = [];
  #half = [1, 1];
  #radius = 1;
  #turn = 0;
  #tilt = 0;
  #faces = [];
  #backToFront = [];
  #shades = new Map();
  #isStale = true;
  #isDue = false;

  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#reproject()).observe(canvas);
  }

  setScene({outlines, links, solid}, [turn, tilt]) {
    const shapes = outlines.map((flat) => Array.from({length: flat.length / 3}, (_, k) => flat.slice(3 * k, 3 * k + 3)));
    const all = shapes.flat();
    const extreme = (pick, axis) => all.reduce((best, corner) => pick(best, corner[axis]), all[0][axis]);
    const middle = [0, 1, 2].map((axis) => (extreme(Math.min, axis) + extreme(Math.max, axis)) / 2);
    this.#half = [0, 1].map((axis) => extreme(Math.max, axis) - middle[axis]);
    this.#outlines = shapes.map((shape) => shape.map((corner) => corner.map((value, axis) => value - middle[axis])));
    this.#radius = this.#outlines.flat().reduce((most, corner) => Math.max(most, Math.hypot(...corner)), 0);
    this.#links = links;
    this.isSolid = solid;
    [this.#turn, this.#tilt] = [turn, tilt];
    this.hovered = -1;
    this.lit = new Set();
    this.#reproject();
  }

  /** By so many degrees. */
  rotate(turn, tilt) {
    this.#turn += turn;
    this.#tilt = Math.min(Math.max(this.#tilt + tilt, -90), 90);
    this.#reproject();
  }

  /** The nearest cell to the viewer at a point of the canvas, or -1. */
  cellAt(x, y) {
    this.#project();
    return this.#backToFront.findLast((face) => encloses(face.corners, x, y))?.cell ?? -1;
  }

  /** The cell in view that lies next from one in a direction; with none to start from, the middle one. */
  cellToward(cell, dx, dy) {
    this.#project();
    const [x, y, z] = this.#faces[cell]?.centre ?? [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2, 0];
    const cost = ({centre}) => {
      const [ahead, aside] = [(centre[0] - x) * dx + (centre[1] - y) * dy, (centre[0] - x) * dy - (centre[1] - y) * dx];
      if (cell < 0) return Math.hypot(ahead, aside) - centre[2];
      return ahead > 0.5 ? Math.hypot(ahead, 1.5 * aside, centre[2] - z) : Infinity;
    };
    const best = this.#faces.reduce((a, b) => cost(b) < cost(a) ? b : a);
    return cost(best) < Infinity ? best.cell : cell;
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #reproject() {
    this.#isStale = true;
    this.redraw();
  }

  #project() {
    if (!this.#isStale) return;
    this.#isStale = false;
    const [across, down] = [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2];
    const [turn, tilt] = [this.#turn, this.#tilt].map((degrees) => degrees * Math.PI / 180);
    const seen = ([x, y, z]) => {
      if (!this.isSolid) return [x, y, 0];
      const near = z * Math.cos(turn) - x * Math.sin(turn);
      return [x * Math.cos(turn) + z * Math.sin(turn), near * Math.sin(tilt) - y * Math.cos(tilt),
        near * Math.cos(tilt) + y * Math.sin(tilt)];
    };
    const half = this.isSolid ? [this.#radius, this.#radius] : this.#half;
    const scale = Math.min((across - 4) / half[0], (down - 4) / half[1]);
    this.#faces = this.#outlines.map((outline, cell) => {
      const corners = outline.map(seen).map(([x, y, z]) => [across + scale * x, down + scale * y, scale * z]);
      const path = new Path2D();
      for (const [x, y] of corners) path.lineTo(x, y);
      path.closePath();
      const centre = meanOf(corners);
      const reach = Math.hypot(...corners[0].map((value, axis) => value - centre[axis]));
      return {cell, corners, path, centre, reach, shade: this.isSolid ? shadeOf(corners) : SHADES};
    });
    this.#backToFront = [...this.#faces].sort((a, b) => a.centre[2] - b.centre[2]);
  }

  #shaded(hex, shade) {
    if (!this.#shades.has(hex)) this.#shades.set(hex, shadesOf(hex));
    return this.#shades.get(hex)[shade];
  }

  #colourOf(cell) {
    const state = this.states[cell] ?? 0;
    if (this.lit.has(cell) && cell !== this.hovered) return state === 0 ? NEIGHBOUR : LIVE_NEIGHBOUR;
    return this.palette[state];
  }

  #draw() {
    this.#project();
    const canvas = this.#canvas;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = 'round';

    pen.strokeStyle = LINE;
    for (const link of this.#links) {
      pen.beginPath();
      for (const cell of link) pen.lineTo(...this.#faces[cell].centre.slice(0, 2));
      pen.stroke();
    }
    const border = this.isSolid || this.#links.length > 0 ? LINE : PAPER;
    for (const {cell, path, reach, shade} of this.#backToFront) {
      pen.fillStyle = this.#shaded(this.#colourOf(cell), shade);
      pen.fill(path);
      if (reach < 3) continue;
      pen.strokeStyle = this.#shaded(border, shade);
      pen.lineWidth = Math.min(reach / 8, 1);
      pen.stroke(path);
    }
    if (this.hovered < 0) return;
    pen.strokeStyle = HOVERED;
    pen.lineWidth = 2.5;
    pen.stroke(this.#faces[this.hovered].path);
  }
}

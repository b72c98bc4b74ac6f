// The topologies and the cells that the menus offer.

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} note
 * @property {string} [size] What it has when there is no size to keep.
 * @property {string} [sizeName]
 * @property {RegExp} [keeps] The sizes of other topologies that it can take over.
 * @property {string} [example] The text of a file, for a kind that is read from one.
 */

const ANY_BOX = /^\d+(x\d+)*$/;
const RECTANGLE = /^\d+x\d+$/;

/** A ring of nodes, each joined to the next two, with a few links across. */
const RING = Array.from({length: 30}, (_, node) => {
  const steps = node % 6 === 0 ? [1, 2, 13] : [1, 2];
  return steps.map((step) => `${node} ${(node + step) % 30}\n`).join('');
}).join('');
const OWN_GRAPH = 'For one of your own, paste or drop an edge list or a graph’s file below.';

/** The walls of a tower with eight sides and five floors. */
const TOWER = Array.from({length: 48}, (_, corner) => {
  const [floor, angle] = [Math.floor(corner / 8), corner * Math.PI / 4];
  return `v ${1.5 * Math.cos(angle)} ${0.7 * floor} ${1.5 * Math.sin(angle)}\n`;
}).join('') + Array.from({length: 40}, (_, face) => {
  const next = face - face % 8 + (face + 1) % 8;
  return `f ${face + 1} ${next + 1} ${next + 9} ${face + 9}\n`;
}).join('');

/** @type {Record<string, Kind>} */
export const TOPOLOGIES = {
  torus: {title: 'Torus', size: '60x36', keeps: ANY_BOX, note: 'Left meets right, and top meets bottom.'},
  cylinder: {title: 'Cylinder', size: '60x14', keeps: RECTANGLE, note: 'Left meets right.'},
  moebius: {title: 'Möbius strip', size: '72x13', keeps: RECTANGLE, note: 'Left meets right, upside down. Try 72x13.'},
  klein: {title: 'Klein bottle', size: '72x24', keeps: RECTANGLE, note: 'A Möbius strip whose top meets its bottom.'},
  projective: {title: 'Boy’s surface', size: '48x48', keeps: RECTANGLE, note: 'Both pairs of edges meet mirrored.'},
  sphere: {title: 'Folded sphere', size: '60', note: 'A square whose left meets its top, and right its bottom.'},
  geodesic: {title: 'Geodesic sphere', size: '12', sizeName: 'Frequency', note: 'Hexagons, and twelve pentagons.'},
  box: {title: 'Box', size: '48x36', keeps: ANY_BOX, note: 'Nothing lies past the edges. Try the size 8x8x4x4.'},
  infinite: {title: 'Infinite', size: '2', sizeName: 'Dimensions', note: 'No edges at all.'},
  hyperbolic: {title: 'Hyperbolic plane', size: '7,3', sizeName: 'P,Q', note: 'P-gons of one size, Q at a corner.'},
  penrose: {title: 'Penrose tiling', size: '5', sizeName: 'Subdivisions', note: 'Rhombs that never repeat.'},
  graph: {title: 'Graph', example: RING, note: OWN_GRAPH},
  digraph: {title: 'Directed graph', example: RING, note: OWN_GRAPH},
  mesh: {title: 'Mesh', example: TOWER, note: 'For one of your own, drop an OBJ, OFF, PLY or STL file below.'},
};

/** @type {Kind} It is on the menu only while a file has chosen it. */
export const GOLLY_GRID = {title: 'Golly’s grid', size: 'T60,36', note: 'A bounded grid, as Golly numbers it.'};

/**
 * @param {import('./replies.js').Catalogue} catalogue
 * @returns {Map<string, string>} The title of each kind of cell.
 */
export function cellsIn({tilings}) {
  const titles = new Map([
    ['moore', 'Squares'], ['von-neumann', 'Squares, by edge'], ['hex-rows', 'Hexagons'], ['hex', 'Hexagons, slanted'],
    ['triangle', 'Triangles'], ['triangle-edges', 'Triangles, by edge'],
    ['edges', 'Meet at edges'], ['corners', 'Meet at corners'],
  ]);
  const isRegular = (/** @type {string} */ figure) => new Set(figure.replace('V', '').split('.')).size === 1;
  for (const {figure, common} of tilings.filter((tiling) => !isRegular(tiling.figure))) {
    const title = common.charAt(0).toUpperCase() + common.slice(1).replaceAll('-', ' ');
    titles.set(`${figure}:corners`, title).set(figure, `${title}, by edge`);
  }
  return titles;
}

/** @param {string} topology As the server names it: "torus:60x36", "infinite:3d" or "graph". */
export function partsOf(topology) {
  const [kind, size = ''] = topology.split(':');
  return {kind, size: kind === 'infinite' ? size.replace('d', '') || '2' : size};
}

/**
 * The size at which a world enters another kind of topology: the one that it has, or else one with room for its cells.
 * @param {string} kind
 * @param {import('./replies.js').Frame} frame
 */
export function sizeOn(kind, {bounds, lengths: axes}) {
  const {size = '', keeps} = TOPOLOGIES[kind];
  if (axes.length === 0) return size;
  if (kind === 'infinite') return String(axes.length);
  const usual = axes.length > 2 ? 16 : Number(size.split('x')[0]);
  const lengths = axes.map((length, k) => {
    const roomy = bounds ? 2 * (bounds.max[k] - bounds.min[k] + 1) : 0;
    return length || Math.min(Math.max(usual, roomy), axes.length > 2 ? 64 : 4096);
  });
  if (kind === 'sphere' && axes.length === 2) return String(Math.max(...lengths));
  return keeps?.test(lengths.join('x')) ? lengths.join('x') : size;
}

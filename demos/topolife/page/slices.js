// A lattice of three dimensions or more is shown as flat slices. Its further axes take turns to go across and down, and
// a last one that would make a long thin strip wraps into rows.

/** @import {Region} from './replies.js' */

/**
 * @typedef {object} Slice
 * @property {number[]} rest Its coordinates after the first two.
 * @property {number[]} offset What to add to a cell's first two coordinates, for its place on the page.
 */

const MOST_SLICES = 16384;

/** @param {Region} box */
export const lengthsOf = ({min, max}) => min.map((first, axis) => max[axis] - first + 1);

/** @param {number[]} lengths */
export const productOf = (lengths) => lengths.reduce((product, length) => product * length, 1);

/**
 * As much of a box as can be laid out, from its first slice on.
 * @param {Region} box
 * @returns {Region}
 */
export function withFewSlices({min, max}) {
  const lengths = lengthsOf({min, max});
  while (productOf(lengths.slice(2)) > MOST_SLICES) {
    const longest = lengths.lastIndexOf(Math.max(...lengths.slice(2)));
    lengths[longest] = Math.ceil(lengths[longest] / 2);
  }
  return {min, max: min.map((first, axis) => first + lengths[axis] - 1)};
}

/**
 * @param {Region} box
 * @returns {{slices: Slice[], size: number[], gap: number}} Each has a gap above it, for its label.
 */
export function layOut(box) {
  const lengths = lengthsOf(box);
  const gap = Math.max(1, Math.max(lengths[0], lengths[1]) / 6);
  const size = [lengths[0] + gap, lengths[1] + gap];
  /** @type {Slice[]} */
  let slices = [{rest: [], offset: [gap / 2 - box.min[0], gap - box.min[1]]}];
  for (let axis = 2; axis < lengths.length; ++axis) {
    const length = lengths[axis];
    const wraps = axis === lengths.length - 1 && axis % 2 === 0;
    const squarish = Math.min(Math.ceil(Math.sqrt(1.3 * length * size[1] / size[0])), length);
    const columns = wraps ? squarish : [length, 1][axis % 2];
    const rows = Math.ceil(length / columns);
    const pitch = size.map((extent, k) => extent + (axis >= 4 && [columns, rows][k] > 1 ? gap : 0));
    const inner = slices;
    slices = Array.from({length}, (_, k) => inner.map(({rest, offset}) => ({
      rest: [...rest, box.min[axis] + k],
      offset: [offset[0] + pitch[0] * (k % columns), offset[1] + pitch[1] * Math.floor(k / columns)],
    }))).flat();
    size[0] += pitch[0] * (columns - 1);
    size[1] += pitch[1] * (rows - 1);
  }
  return {slices, size, gap};
}

/** @param {Slice} slice */
export const labelOf = ({rest}) => rest.length === 1 ? `z = ${rest[0]}` : `(x, y, ${rest.join(', ')})`;

// The colours that are not those of a state.

export const PAPER = '#fcfbf8';
export const LINE = '#bac3bf';
export const INK = '#1d2b30';
export const QUIET = '#5a666b';
export const SEAM = '#d0187a';
export const NEIGHBOUR = '#2f6bff';

/** @param {string} hex */
export const channelsOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
export const mixed = (from, to, share) => from.map((channel, k) => Math.round(channel + (to[k] - channel) * share));

// The shapes of what the server says.

/**
 * A point of a lattice; or elsewhere one number, the cell's place among those of the scene.
 * @typedef {number[]} Cell
 */

/** @typedef {{min: number[], max: number[]}} Region */

/**
 * A part of a lattice, in blocks that are so many cells long on the first two axes.
 * @typedef {Region & {block: number}} Window
 */

/**
 * @typedef {object} Frame
 * @property {string} elapsed How far the server got, which may be less than was asked for.
 * @property {string} generation
 * @property {string} population
 * @property {string} engine
 * @property {string} topology
 * @property {string} neighbours
 * @property {string} rule
 * @property {string[]} palette
 * @property {Region | null} bounds Of the live cells of a lattice.
 * @property {number[]} lengths Of a lattice's axes, with 0 for one that has no ends. Any other topology has none.
 * @property {boolean} takesShips
 * @property {string[]} formats Those that can hold the world, the best first.
 * @property {string} name
 * @property {string} author
 * @property {string[]} comments
 * @property {string[]} warnings
 * @property {Uint8Array<ArrayBuffer>} bytes For each cell of the window or scene its state, and for a block its shade.
 */

/** @typedef {{origin: number, length: number, isGlued: boolean}} Axis A length of 0 has no ends. */

/**
 * @typedef {object} TilingData
 * @property {number[]} period
 * @property {number[][][]} outlines Those of one period, in reading order.
 * @property {number[][]} repeats How far away on the page the next period is, along each axis.
 */

/** @typedef {{axes: Axis[], tiling: TilingData | null}} Lattice Squares have no tiling. */

/** @typedef {{outlines: number[][][], links: number[][], isSolid: boolean}} SceneData */

/**
 * @typedef {object} Shape
 * @property {Lattice | null} lattice
 * @property {SceneData | null} scene A lattice has one only when it is seen as a surface.
 * @property {boolean} hasSurface
 * @property {string[]} offered The kinds of cell that work on this topology.
 */

/** @typedef {{place: Cell | null, name: string, state: number, neighbours: Cell[]}} CellFacts */

/** @typedef {{code: string, period: number, moves: boolean, at: Cell[]}} FoundObject */

/** @typedef {{generation: string, objects: FoundObject[]}} Settlement */

/**
 * @typedef {object} Catalogue
 * @property {{name: string, example: string}[]} rules
 * @property {string[]} patterns
 * @property {{figure: string, common: string}[]} tilings
 */

export {};

// From a choice in the Space panel to the changes that make it so. To look through the topologies is not to choose the
// size or the cells that each one on the way has room for, so those come from the last space that was meant.
import {partsOf, sizeOn, TOPOLOGIES} from './kinds.js';
import {choosesSetting} from './model.js';

/** @import {Page} from './app.js' */
/** @import {Change, Model} from './model.js' */
/** @import {Frame} from './replies.js' */

/** @typedef {{frame: Frame, neighbours: string, file?: ArrayBuffer}} Precedent */

/**
 * The file that the present graph or mesh was read from.
 * @param {Model} model
 */
export const spaceFileOf = (model, from = model.world) => model.lastStep(({kind}) => kind === 'space', from).file;

/**
 * @param {string} kind
 * @param {Frame} frame
 */
function isOfKind(kind, {topology}) {
  return partsOf(topology).kind.replace('digraph', 'graph') === kind.replace('digraph', 'graph');
}

/**
 * The last space that the user chose in full, drew on or ran, and that is of this kind or else a lattice.
 * @param {Page} page
 * @param {string} kind
 * @returns {Promise<Precedent | null>}
 */
async function precedentFor({model, server}, kind) {
  let latest = null;
  let isUsed = false;
  for (const world of model.ancestry()) {
    const {change} = model.stepAt(world);
    latest ??= world;
    isUsed ||= world.elapsed > 0n || change.kind === 'stroke';
    if (!choosesSetting(change)) continue;
    if (isUsed || change.kind !== 'space' || !change.isBrowsing) {
      /** @type {Frame} */
      const frame = await server.ask('frame', latest);
      const {neighbours} = change.kind === 'space' && !isUsed ? change : frame;
      const file = spaceFileOf(model, world);
      if (isOfKind(kind, frame) || frame.lengths.length > 0) return {frame, neighbours, file};
    }
    [latest, isUsed] = [null, false];
  }
  return null;
}

/**
 * A soup that nobody has drawn on or run is made again, where its cells would have no places.
 * @param {Model} model
 * @returns {{change: Change}[]}
 */
function freshSoupOf(model) {
  const {change} = model.lastStep(({kind}) => kind !== 'space' && kind !== 'rule');
  const isFresh = change.kind === 'filling' && change.with === 'soup' && model.run.every(({elapsed}) => elapsed === 0n);
  return isFresh ? [{change: {kind: 'filling', with: 'soup', seed: change.seed}}] : [];
}

/**
 * @param {Page} page
 * @param {string} kind
 */
export async function chooseTopology(page, kind) {
  const {editor, model} = page;
  const present = await editor.frame();
  const {frame, neighbours, file} = await precedentFor(page, kind) ?? {frame: present, neighbours: present.neighbours};
  const {example, keeps, sizeName} = TOPOLOGIES[kind];
  const isReturn = isOfKind(kind, frame);
  const topology = example ? kind : isReturn ? frame.topology : `${kind}:${sizeOn(kind, frame)}`;
  const contents = isReturn && file ? file : example ? await new Blob([example]).arrayBuffer() : undefined;
  const isLattice = Boolean(keeps) || kind === 'sphere' || sizeName === 'Dimensions';
  const keepsPlaces = isOfKind(kind, present) || (isLattice && present.lengths.length > 0 && !isReturn);
  await editor.make(
      {change: {kind: 'space', topology, neighbours, mayAdjust: true, isBrowsing: true}, file: contents},
      ...keepsPlaces ? [] : freshSoupOf(model));
}

/**
 * @param {Page} page
 * @param {string} neighbours
 */
export async function chooseCells({editor, model}, neighbours) {
  const {topology} = await editor.frame();
  const file = TOPOLOGIES[topology]?.example ? spaceFileOf(model) : undefined;
  await editor.make({change: {kind: 'space', topology, neighbours, mayAdjust: true}, file});
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function chooseSize(page, text) {
  const present = await page.editor.frame();
  const {kind} = partsOf(present.topology);
  const size = text.replaceAll(' ', '').replace(/[×X]/g, 'x');
  const {neighbours} = present.lengths.length > 0 && await precedentFor(page, kind) || present;
  const hasOtherAxes = TOPOLOGIES[kind]?.keeps && size.split('x').length !== present.lengths.length;
  await page.editor.make(
      {change: {kind: 'space', topology: `${kind}:${size}`, neighbours}},
      ...hasOtherAxes ? freshSoupOf(page.model) : []);
}

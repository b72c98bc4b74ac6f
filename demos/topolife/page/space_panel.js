// The controls for the topology, its cells and size, and the rule.
import {element, Field, input, menu, offer, say} from './dom.js';
import {cellsIn, GOLLY_GRID, partsOf, sizeOn, TOPOLOGIES} from './kinds.js';

/** @import {Page} from './app.js' */
/** @import {Shown} from './watcher.js' */

/**
 * The file that the present graph or mesh was read from.
 * @param {import('./model.js').Model} model
 */
export const spaceFileOf = (model) => model.lastStep(({kind}) => kind === 'space').file;

/**
 * @param {Page} page
 * @param {string} kind
 */
async function chooseTopology({model, editor, watcher}, kind) {
  const frame = await editor.frame();
  const axes = watcher.shown?.shape.lattice?.axes ?? [];
  const {example, keeps, sizeName} = TOPOLOGIES[kind];
  const {neighbours} = frame;
  const isSameFile = kind.endsWith('graph') && frame.topology.endsWith('graph');
  const file = isSameFile ? spaceFileOf(model) : example ? await new Blob([example]).arrayBuffer() : undefined;
  const topology = example ? kind : `${kind}:${sizeOn(kind, frame, axes)}`;
  /** @type {Parameters<typeof editor.make>} */
  const changes = [{change: {kind: 'space', topology, neighbours, mayAdjust: true}, file}];

  // No cell of a lattice is a cell of anything else. A soup that nobody has drawn on is made again, not mourned.
  const isLattice = Boolean(keeps) || kind === 'sphere' || sizeName === 'Dimensions';
  const {change: last} = model.lastStep((change) => change.kind !== 'space' && change.kind !== 'rule');
  if (last.kind === 'filling' && last.with === 'soup' && !isSameFile && !(isLattice && axes.length > 0)) {
    changes.push({change: {kind: 'filling', with: 'soup', seed: last.seed}});
  }
  await editor.make(...changes);
}

/**
 * @param {Page} page
 * @returns {(shown: Shown) => void} What draws the controls.
 */
export function spacePanel(page) {
  const {catalogue, editor, model} = page;
  const cellTitles = cellsIn(catalogue);
  element('rules').replaceChildren(...catalogue.rules.map(({name, example}) => new Option(example, name)));

  menu('topology').onchange = () => {
    const kind = menu('topology').value;
    editor.queue('space', () => chooseTopology(page, kind));
  };
  menu('neighbours').onchange = () => {
    const neighbours = menu('neighbours').value;
    editor.queue('space', async () => {
      const {topology} = await editor.frame();
      const file = TOPOLOGIES[topology]?.example ? spaceFileOf(model) : undefined;
      await editor.make({change: {kind: 'space', topology, neighbours, mayAdjust: true}, file});
    });
  };
  const size = new Field('size', (text) => editor.queue('size', async () => {
    const {topology, neighbours} = await editor.frame();
    const wanted = text.replaceAll(' ', '').replace(/[×X]/g, 'x');
    await editor.make({change: {kind: 'space', topology: `${partsOf(topology).kind}:${wanted}`, neighbours}});
  }));
  const rule = new Field('rule', (text) => {
    editor.queue('rule', () => editor.make({change: {kind: 'rule', rule: text}}));
  });

  return ({frame, shape}) => {
    const {kind, size: lengths} = partsOf(frame.topology);
    const chosen = TOPOLOGIES[kind] ?? GOLLY_GRID;
    const kinds = Object.entries({...TOPOLOGIES, [kind]: chosen});
    offer(menu('topology'), kinds.map(([name, {title}]) => [name, title]), kind);
    const cells = [...new Set([...shape.offered, frame.neighbours])];
    offer(menu('neighbours'), cells.map((name) => [name, cellTitles.get(name) ?? name]), frame.neighbours);
    menu('neighbours').disabled = cells.length === 1;
    say('topology-note', chosen.note);
    say('size-name', chosen.sizeName ?? 'Size');
    input('size').disabled = !chosen.size;
    size.show(lengths);
    rule.show(frame.rule);
  };
}

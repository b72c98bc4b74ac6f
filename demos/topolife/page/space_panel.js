// The controls for the topology, its cells and size, and the rule.
import {element, Field, input, menu, offer, say} from './dom.js';
import {cellsIn, GOLLY_GRID, partsOf, TOPOLOGIES} from './kinds.js';
import {chooseCells, chooseSize, chooseTopology} from './spaces.js';

/** @import {Page} from './app.js' */
/** @import {Shown} from './watcher.js' */

/**
 * @param {Page} page
 * @returns {(shown: Shown) => void} What draws the controls.
 */
export function spacePanel(page) {
  const {catalogue, editor} = page;
  const cellTitles = cellsIn(catalogue);
  element('rules').replaceChildren(...catalogue.rules.map(({name, example}) => new Option(example, name)));

  menu('topology').onchange = () => {
    const kind = menu('topology').value;
    editor.queue('space', () => chooseTopology(page, kind));
  };
  menu('neighbours').onchange = () => {
    const neighbours = menu('neighbours').value;
    editor.queue('space', () => chooseCells(page, neighbours));
  };
  const size = new Field('size', (text) => editor.queue('size', () => chooseSize(page, text)));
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

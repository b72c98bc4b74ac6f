// Names the objects that the world comes to: in a table, and on the canvas.
import {button, canvas, complain, element, say} from './dom.js';

/** @import {Page} from './app.js' */
/** @import {Cell, FoundObject, Settlement} from './replies.js' */

/** @type {Record<string, string | undefined>} What the commonest objects of Conway's rule are called. */
const COMMON_NAMES = {
  xs4_33: 'block', xs6_696: 'beehive', xs7_2596: 'loaf', xs5_253: 'boat', xs6_356: 'ship', xs4_252: 'tub',
  xs8_6996: 'pond', xs7_25ac: 'long boat', xs12_g8o653z11: 'ship-tie', xp2_7: 'blinker', xp2_7e: 'toad',
  xp2_318c: 'beacon', xq4_153: 'glider', xq4_6frc: 'lightweight spaceship',
};

/** @param {FoundObject} object */
function natureOf({period, moves}) {
  if (moves) return `ship, period ${period}`;
  return period === 1 ? 'still' : `period ${period}`;
}

/**
 * @param {FoundObject[]} objects
 * @param {(code: string) => string | undefined} nameOf
 * @param {(cell: Cell) => void} goTo A row's button leads to each of its objects in turn.
 */
function rowsFor(objects, nameOf, goTo) {
  /** @type {Map<string, FoundObject[]>} */
  const kinds = new Map();
  for (const object of objects) kinds.set(object.code, [...kinds.get(object.code) ?? [], object]);
  return [...kinds].sort(([, a], [, b]) => b.length - a.length).map(([code, found]) => {
    const row = document.createElement('tr');
    const name = nameOf(code);
    const places = found.flatMap(({at}) => at);
    const link = document.createElement('button');
    let visits = 0;
    link.textContent = name ? `${name} (${code})` : code;
    link.disabled = places.length === 0;
    link.onclick = () => goTo(places[visits++ % places.length]);
    for (const part of [String(found.length), link, natureOf(found[0])]) row.insertCell().append(part);
    return row;
  });
}

/**
 * @param {Page} page
 * @returns {() => void} What draws the panel.
 */
export function objectsPanel({clock, editor, model, server, stage, watcher}) {
  const goTo = (/** @type {Cell} */ cell) => {
    clock.pause();
    editor.queue('objects', async () => {
      // Ships are where the table has them only in the generation that it is of.
      if (stage.labels && model.world.elapsed !== stage.labels.world.elapsed) model.visit(stage.labels.world);
      await watcher.refresh();
      stage.lookAt(cell);
      stage.mark = {cell, neighbours: []};
      canvas.scrollIntoView({block: 'nearest'});
    });
  };
  const draw = () => {
    const settled = stage.labels?.world;
    element('settlement').hidden = settled?.step !== model.world.step || model.world.elapsed < settled.elapsed;
  };

  button('name-objects').onclick = () => {
    clock.pause();
    complain('objects');
    editor.queue('objects', async () => {
      const frame = await editor.frame();
      /** @type {Settlement} */
      const {generation, objects} = await server.ask('objects', model.world);
      const ahead = BigInt(generation) - BigInt(frame.generation);
      if (ahead > 0n) model.visit({step: model.world.step, elapsed: model.world.elapsed + ahead});

      const isLife = frame.rule === 'B3/S23' && frame.neighbours === 'moore';
      const nameOf = (/** @type {string} */ code) => isLife ? COMMON_NAMES[code] : undefined;
      const names = objects.flatMap(({code, at}) => at.map((cell) => ({cell, text: nameOf(code) ?? code})));
      stage.labels = {world: model.world, names};
      const count = objects.length === 1 ? 'is one object' : `are ${objects.length} objects`;
      say('settled', `From generation ${generation} there ${count}.`);
      element('objects').replaceChildren(...rowsFor(objects, nameOf, goTo));
      draw();
      element('settlement').scrollIntoView({block: 'nearest'});
    });
  };
  return draw;
}

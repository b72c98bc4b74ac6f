// Names the objects that the world comes to: in a table, and on the canvas.
import {button, complain, element, say} from './dom.js';

/** @import {Page} from './app.js' */
/** @import {FoundObject, Settlement} from './replies.js' */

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
 */
function rowsFor(objects, nameOf) {
  /** @type {Map<string, FoundObject[]>} */
  const kinds = new Map();
  for (const object of objects) kinds.set(object.code, [...kinds.get(object.code) ?? [], object]);
  return [...kinds].sort(([, a], [, b]) => b.length - a.length).map(([code, found]) => {
    const row = document.createElement('tr');
    const name = nameOf(code);
    for (const text of [String(found.length), name ? `${name} (${code})` : code, natureOf(found[0])]) {
      row.insertCell().textContent = text;
    }
    return row;
  });
}

/**
 * @param {Page} page
 * @returns {() => void} What draws the panel.
 */
export function objectsPanel({clock, editor, model, server, stage}) {
  /** The step that the table is of. */
  let step = '';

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
      step = model.world.step;
      const count = objects.length === 1 ? 'is one object' : `are ${objects.length} objects`;
      say('settled', `From generation ${generation} there ${count}.`);
      element('objects').replaceChildren(...rowsFor(objects, nameOf));
    });
  };
  return () => {
    element('settlement').hidden = step !== model.world.step;
  };
}

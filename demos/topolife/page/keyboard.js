// Keys. Undo and redo work anywhere but in text, and the rest while the world has the focus.
import {canvas} from './dom.js';

/** @type {Record<string, number[] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/**
 * @param {import('./app.js').Page} page
 * @param {import('./cursor.js').Cursor} cursor
 */
export function listenToKeys({clock, editor, stage, watcher}, cursor) {
  const toggle = () => editor.queue('run', () => {
    const {place} = cursor;
    if (place) editor.drawNow({cells: [place], state: stage.stateAfter(place)});
    cursor.show();
  });
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    'enter': toggle,
    ' ': () => clock.toggle(),
    'n': () => clock.advance(),
    '.': () => clock.advance(),
    '+': () => stage.move([0, 0], 2),
    '=': () => stage.move([0, 0], 2),
    '-': () => stage.move([0, 0], 1 / 2),
    'f': () => watcher.fit(),
    'home': () => editor.rewind(),
    '[': () => editor.queue('run', () => cursor.changeSlice(-1)),
    ']': () => editor.queue('run', () => cursor.changeSlice(1)),
  };

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const [arrow, action] = [ARROWS[event.key], keys[event.key.toLowerCase()]];
    if (arrow && event.shiftKey) stage.drag(arrow.map((way) => watcher.shown?.view.isSolid ? 20 * way : -60 * way));
    else if (arrow) editor.queue('run', () => cursor.move(arrow));
    else if (action) action();
    else return;
    event.preventDefault();
  };
  canvas.onfocus = () => canvas.matches(':focus-visible') && cursor.show();
  canvas.onblur = () => cursor.mark(null);

  document.onkeydown = (event) => {
    const key = event.key?.toLowerCase();
    const isInText = event.target instanceof Element && event.target.matches('textarea, input:not([type])');
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isInText) return;
    event.preventDefault();
    if (key === 'z' && !event.shiftKey) editor.undo();
    else editor.redo();
  };
}

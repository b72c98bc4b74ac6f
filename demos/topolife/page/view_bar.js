// The controls for looking around and for drawing, with the legend of the states.
import {button, canvas, element, input, say} from './dom.js';
import {toolOf} from './pointer.js';

/** @import {Page} from './app.js' */
/** @import {Frame} from './replies.js' */

const TOOLS = /** @type {const} */ (['draw', 'erase', 'move']);

/** @param {Frame} frame */
function stateNamesOf({rule, palette}) {
  const history = ['empty', 'alive', 'trail', 'marked, alive', 'marked, dead', 'start', 'boundary'];
  const known = /^wireworld$/i.test(rule) ? ['empty', 'head', 'tail', 'wire'] : rule.endsWith('History') ? history : [];
  return palette.map((_, state) => known[state] ?? String(state));
}

/**
 * A button for each state, which is both its entry in the legend and the way to draw with it.
 * @param {Page} page
 * @param {Frame} frame
 */
function drawLegend({model}, frame) {
  const legend = element('legend');
  const names = stateNamesOf(frame);
  legend.hidden = names.length <= 2;
  if (legend.dataset.states !== String([names, frame.palette])) {
    legend.dataset.states = String([names, frame.palette]);
    legend.replaceChildren(...names.map((name, brush) => {
      const entry = Object.assign(document.createElement('button'), {textContent: name, title: `State ${brush}`});
      entry.style.setProperty('--swatch', frame.palette[brush]);
      entry.onclick = () => model.update({brush, tool: model.state.tool === 'erase' ? 'draw' : model.state.tool});
      return entry;
    }));
  }
  const brush = model.brushAmong(names.length);
  [...legend.children].forEach((entry, state) => entry.setAttribute('aria-pressed', String(state === brush)));
}

/**
 * @param {Page} page
 * @returns {(shown: import('./watcher.js').Shown) => void} What draws the controls.
 */
export function viewBar(page) {
  const {model, stage, watcher} = page;
  for (const tool of TOOLS) button(tool).onclick = () => model.update({tool});
  button('zoom-in').onclick = () => stage.move([0, 0], 2);
  button('zoom-out').onclick = () => stage.move([0, 0], 1 / 2);
  button('fit').onclick = button('beyond').onclick = () => watcher.fit();
  input('surface').onchange = () => model.update({surface: input('surface').checked});

  return ({frame, shape, view, window}) => {
    const isTouch = matchMedia('(pointer: coarse)').matches;
    const tool = toolOf(page, isTouch);
    const block = window?.block ?? 1;
    for (const id of TOOLS) button(id).setAttribute('aria-pressed', String(id === tool));
    canvas.classList.toggle('moves', tool === 'move' || block > 1);
    element('surface-choice').hidden = !shape.hasSurface;
    input('surface').checked = model.state.surface;
    const {lens} = watcher;
    button('beyond').hidden = !(lens && frame.bounds && view.hides(lens, frame.bounds));
    drawLegend(page, frame);

    const drag = tool !== 'move' ? tool : view.isSolid ? 'turn it' : 'move it';
    const [click, zoom] = [tool === 'erase' ? tool : 'toggle', isTouch ? 'pinch' : 'scroll'];
    const use = block > 1 ? `Shaded by density, in blocks of ${block} × ${block} cells. Zoom in to draw.` :
      `${isTouch ? 'Tap' : 'Click'} to ${click} a cell, drag to ${drag}, and ${zoom} to zoom.`;
    say('hint', use + (view.isSolid && shape.lattice ? ' The seam is pink, and faint behind.' : ''));
  };
}

// The controls for time, and for undoing.
import {RATES} from './clock.js';
import {button, complain, input, menu, offer, say} from './dom.js';

const LONGEST_STRIDE = 40;

/**
 * A generation as people write one: 1000, 1,000, 1e9, 2.5e6 or 2^30. Null if it is none of those, or not whole.
 * @param {string} text
 */
function generationIn(text) {
  const written = /^\d{1,3}([, _]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text.replaceAll(' ', '');
  const power = /^(\d{1,19})\^(\d{1,2})$/.exec(written);
  if (power) return BigInt(power[1]) ** BigInt(power[2]);
  const [, whole, fraction = '', exponent = '0'] = /^(\d+)(?:\.(\d+))?(?:e\+?(\d{1,2}))?$/i.exec(written) ?? [];
  if (!whole || fraction.length > Number(exponent)) return null;
  return BigInt(whole + fraction) * 10n ** BigInt(Number(exponent) - fraction.length);
}

/**
 * @param {import('./app.js').Page} page
 * @returns {() => void} What draws the controls.
 */
export function timeBar({clock, editor, model}) {
  button('play').onclick = () => clock.toggle();
  button('step').onclick = () => clock.advance();
  button('rewind').onclick = () => editor.rewind();
  button('undo').onclick = () => editor.undo();
  button('redo').onclick = () => editor.redo();
  input('speed').oninput = () => model.update({speed: Number(input('speed').value)});
  menu('stride').onchange = () => model.update({stride: Number(menu('stride').value)});

  const go = () => {
    const generation = generationIn(input('goal').value.trim());
    if (generation === null) complain('goal', 'type a generation, such as 1000, 1e9 or 2^30');
    else if (generation >= 2n ** 62n) complain('goal', 'generations stop short of 2^62');
    else editor.goTo(generation);
  };
  button('go').onclick = go;
  input('goal').onkeydown = ({key}) => key === 'Enter' ? go() : undefined;

  /** @type {[string, string][]} */
  const strides = Array.from({length: LONGEST_STRIDE + 1}, (_, k) => [String(k), k <= 10 ? String(2 ** k) : `2^${k}`]);
  return () => {
    const {speed, stride} = model.state;
    say('play', clock.isRunning ? 'Pause' : 'Play');
    say('rate', `${RATES[speed]}/s`);
    input('speed').value = String(speed);
    offer(menu('stride'), strides, String(stride));
    button('rewind').disabled = !model.run.some(({elapsed}) => elapsed > 0n);
    button('undo').disabled = !model.canUndo;
    button('redo').disabled = !model.canRedo;
  };
}

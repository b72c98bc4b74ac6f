// The controls that save the cells, and that bring back the work of other tabs.
import {button, complain, element, menu, offer} from './dom.js';
import {download} from './files.js';

/** @type {Record<string, string>} */
const FORMATS = {
  rle: 'RLE', mc: 'Macrocell', coords: 'Coordinates', rle3: 'RLE3', cells: 'Plaintext', png: 'PNG', svg: 'SVG',
};

/** @param {import('./storage.js').Storage} storage */
export function offerOtherWork(storage) {
  const list = async () => {
    const others = await storage.otherWork();
    /** @type {[string, string][]} */
    const times = others.map(({tab, changed}) => [tab, new Date(changed).toLocaleString()]);
    offer(menu('other-work'), [['', 'Choose by its last change'], ...times], '');
    element('other-work-choice').hidden = others.length === 0;
  };
  menu('other-work').onchange = () => menu('other-work').value && storage.turnTo(menu('other-work').value);
  addEventListener('focus', list);
  list();
}

/**
 * @param {import('./app.js').Page} page
 * @returns {(shown: import('./watcher.js').Shown) => void} What draws the controls.
 */
export function keepPanel(page) {
  let preferred = '';
  menu('format').onchange = () => preferred = menu('format').value;
  button('download').onclick = () => {
    const format = menu('format').value;
    complain('download');
    page.editor.queue('download', () => download(page, format));
  };

  return ({frame}) => {
    const format = frame.formats.includes(preferred) ? preferred : frame.formats[0];
    offer(menu('format'), frame.formats.map((name) => [name, FORMATS[name]]), format);
  };
}

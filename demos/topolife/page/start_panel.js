// The controls that replace the cells.
import {button, input, menu, offer, say, textArea} from './dom.js';
import {openFile} from './files.js';
import {TOPOLOGIES} from './kinds.js';

/**
 * @param {import('./app.js').Page} page
 * @returns {(shown: import('./watcher.js').Shown) => void} What draws the controls.
 */
export function startPanel(page) {
  const {catalogue, clock, editor, model, stage, watcher} = page;

  const fill = (/** @type {'soup' | 'ships' | 'nothing'} */ filling) => editor.queue('start', () => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return editor.make({change: {kind: 'filling', with: filling, seed, view: watcher.shown?.window}});
  });
  button('soup').onclick = () => fill('soup');
  button('ships').onclick = () => fill('ships');
  button('clear').onclick = () => {
    clock.pause();
    fill('nothing');
    editor.queue('start', () => watcher.refresh().then(() => stage.makeDrawable()));
  };

  const open = (/** @type {Blob} */ contents) => {
    clock.pause();
    editor.queue('pattern', () => openFile(page, contents));
  };
  const openTyped = () => open(new Blob([textArea('pattern').value]));
  menu('classic').onchange = () => {
    const name = menu('classic').value;
    clock.pause();
    if (name) editor.queue('start', () => editor.make({change: {kind: 'pattern', name, here: model.state.opensHere}}));
  };
  input('here').onchange = () => model.update({opensHere: input('here').checked});
  button('open').onclick = openTyped;
  // What is pasted is a whole pattern, and so takes the place of the last.
  textArea('pattern').onpaste = () => {
    textArea('pattern').select();
    setTimeout(openTyped);
  };
  button('browse').onclick = () => input('file').click();
  input('file').onchange = () => {
    for (const file of input('file').files ?? []) open(file);
    input('file').value = '';
  };
  const hover = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    document.body.classList.toggle('dropping', event.type === 'dragover');
  };
  document.ondragover = document.ondragleave = hover;
  document.ondrop = (event) => {
    hover(event);
    if (event.dataTransfer) open(event.dataTransfer.files[0] ?? new Blob([event.dataTransfer.getData('text')]));
  };

  /** @type {[string, string][]} */
  const classics = ['', ...catalogue.patterns].map((name) => [name, name || 'Choose one']);
  offer(menu('classic'), classics, '');

  return ({frame}) => {
    const {change} = model.lastStep(({kind}) => kind === 'pattern' || kind === 'filling');
    offer(menu('classic'), classics, change.kind === 'pattern' && change.name || '');
    input('here').checked = model.state.opensHere;
    button('ships').disabled = !frame.takesShips;
    const source = frame.topology === 'mesh' ? 'a mesh' : 'a graph';
    say('pattern-name', `Paste or drop ${TOPOLOGIES[frame.topology]?.example ? source : 'a pattern'}`);
    say('about', [frame.name, frame.author, ...frame.comments].filter(Boolean).join('\n'));
  };
}

// Puts the page together. Everything flows one way:
//
//   controls --> editor, clock --> model --> watcher (asks the server) --> controls, stage
//                                    `--> storage
import {Clock} from './clock.js';
import {Cursor} from './cursor.js';
import {canvas, capitalised, say} from './dom.js';
import {Editor} from './editor.js';
import {keepPanel, offerOtherWork} from './keep_panel.js';
import {listenToKeys} from './keyboard.js';
import {cellsIn} from './kinds.js';
import {Model, openingState} from './model.js';
import {objectsPanel} from './objects_panel.js';
import {Pointer} from './pointer.js';
import {Server} from './server.js';
import {spacePanel} from './space_panel.js';
import {Stage} from './stage.js';
import {startPanel} from './start_panel.js';
import {Storage} from './storage.js';
import {timeBar} from './time_bar.js';
import {viewBar} from './view_bar.js';
import {waitingBar} from './waiting_bar.js';
import {Watcher} from './watcher.js';

/**
 * @typedef {object} Page
 * @property {Model} model
 * @property {Server} server
 * @property {Watcher} watcher
 * @property {Clock} clock
 * @property {Editor} editor
 * @property {Stage} stage
 * @property {import('./replies.js').Catalogue} catalogue
 */

async function keptModel() {
  const warn = () => say('unkept', 'This browser is not storing your work, so download it before you leave.');
  try {
    const storage = await Storage.open();
    const model = new Model(await storage.load() ?? openingState());
    storage.follow(model, warn);
    offerOtherWork(storage);
    return model;
  } catch {
    warn();
    return new Model(openingState());
  }
}

/** @param {import('./replies.js').Frame} frame */
function drawStatus({generation, population, engine, rule, topology, warnings}) {
  say('generation', generation);
  say('population', population);
  say('engine', engine);
  say('setting', `${rule} on ${topology}`);
  say('notice', warnings.map((warning) => `${capitalised(warning)}.`).join(' '));
}

const model = await keptModel();
const server = new Server(model);
const catalogue = await server.ask('catalogue', null);
const watcher = new Watcher(model, server, canvas, [...cellsIn(catalogue).keys()]);
const clock = new Clock(model, watcher);
const editor = new Editor(model, server, watcher, clock);
/** @type {Page} */
const page = {model, server, watcher, clock, editor, catalogue, stage: new Stage(model, watcher, editor)};

const cursor = new Cursor(page);
new Pointer(page, cursor).listen();
listenToKeys(page, cursor);

const bars = [timeBar(page), viewBar(page), objectsPanel(page)];
const panels = [spacePanel(page), startPanel(page), keepPanel(page)];
const drawWaiting = waitingBar(page);

function drawControls() {
  const {shown} = watcher;
  drawWaiting();
  if (!shown) return;
  drawStatus(shown.frame);
  // While an edit is under way, its control keeps what the user put there.
  for (const draw of editor.isBusy ? bars : [...bars, ...panels]) draw(shown);
}

for (const source of [model, server, watcher, clock, editor]) source.addEventListener('change', drawControls);
addEventListener('pageshow', drawControls);
watcher.refresh();
drawControls();

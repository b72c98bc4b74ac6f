// The controls, and the talk with the server. Whatever comes from a file is only ever set as text.
import {Stage} from './stage.js';

const GRIDS = {
  'moore': 'Squares', 'hex-rows': 'Hexagons', 'hex': 'Hexagons, slanted', 'triangle': 'Triangles',
  'triangle-edges': 'Triangles, by edge', 'von-neumann': 'Squares, by edge',
};
const FACES = {corners: 'Meet at corners', edges: 'Meet at edges'};

/** `view` is the turn and tilt from which a solid is first seen. */
const TOPOLOGIES = {
  torus: {title: 'Torus', size: '60x36', cells: GRIDS, view: [0, 45], note: 'Left meets right, and top meets bottom.'},
  cylinder: {title: 'Cylinder', size: '60x14', cells: GRIDS, view: [0, 25], note: 'Left meets right.'},
  moebius: {title: 'Möbius strip', size: '72x13', cells: GRIDS, view: [25, 40], note: 'Left meets right, upside down.'},
  klein: {title: 'Klein bottle', size: '72x24', cells: GRIDS, view: [15, 10], note: 'A Möbius strip whose top meets its bottom.'},
  projective: {title: 'Boy’s surface', size: '48x48', cells: GRIDS, view: [25, 50], note: 'Both pairs of edges meet mirrored.'},
  sphere: {title: 'Folded sphere', size: '36', cells: GRIDS, note: 'A square whose left meets its top, and right its bottom.'},
  geodesic: {title: 'Geodesic sphere', size: '12', sizeName: 'Frequency', note: 'Hexagons, and twelve pentagons.'},
  box: {title: 'Box', size: '48x36', cells: GRIDS, note: 'Nothing lies past the edges. Try the size 8x8x4x4.'},
  infinite: {title: 'Infinite', size: '64x48', cells: GRIDS, sizeName: 'Window', note: 'No edges at all.'},
  hyperbolic: {title: 'Hyperbolic plane', size: '7,3', sizeName: 'P,Q', note: 'P-gons, Q at a corner. All are really the same size.'},
  penrose: {title: 'Penrose tiling', size: '5', cells: FACES, sizeName: 'Subdivisions', note: 'Rhombs that never repeat.'},
  graph: {title: 'Graph', source: 'an edge list'},
  digraph: {title: 'Directed graph', source: 'an edge list'},
  mesh: {title: 'Mesh', cells: FACES, source: 'an OBJ file'},
};
const RATES = [1, 2, 5, 10, 20, 30, 60, 200, 1000, 10000];
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const $ = (id) => document.getElementById(id);
const canvas = $('canvas');
const stage = new Stage(canvas);
const page = crypto.randomUUID();
const chosen = () => TOPOLOGIES[$('topology').value];
let seed = 0;
let source = '';
let playing = null;

// Requests

let queue = Promise.resolve();

const FIELDS = ['size', 'rule', 'pattern', 'start', 'download', 'run'];

/** With no message, it clears the field's error. */
function complain(field, message = '') {
  $(`${field}-error`).textContent = message.charAt(0).toUpperCase() + message.slice(1);
  if (['size', 'rule', 'pattern'].includes(field)) $(field).setAttribute('aria-invalid', message !== '');
}

/** Requests go one at a time, in order. It gives the response; or nothing, once the trouble has been shown. */
function ask(action, fields = {}, body = '') {
  const send = async () => {
    try {
      const response = await fetch(`/do/${action}?${new URLSearchParams({page, ...fields})}`,
          {method: 'POST', body, headers: {'Content-Type': 'application/octet-stream'}});
      if (response.ok) return action === 'download' ? await response.blob() : await response.json();
      const {field, message} = await response.json();
      complain(field, message);
    } catch {
      complain('run', 'the server does not answer; is topolife serve still running?');
    }
    return null;
  };
  return queue = queue.then(send);
}

function showFrame(frame) {
  for (const id of ['generation', 'population', 'engine']) $(id).textContent = frame[id];
  $('rule').placeholder = frame.rule;
  $('setting').textContent = `${frame.rule} on ${frame.topology || 'your own topology'}`;
  $('about').textContent = [frame.name, frame.author, ...frame.comments, ...frame.warnings].filter(Boolean).join('\n');
  Object.assign(stage, {states: frame.states, palette: frame.palette});
  stage.redraw();
}

function showScene(scene) {
  stage.setScene(scene, chosen().view ?? [25, 25]);
  $('surface-choice').hidden = !scene.hasSurface;
  $('draw-choice').hidden = !scene.solid;
  $('centre').hidden = !scene.endless;
  $('ships').disabled = scene.endless || scene.neighbours !== 'moore';
  showHint();
}

/** For what the user asked for, which also clears the errors that it has mended. */
async function change(action, fields = {}, body = '') {
  if (new Blob([body]).size > 4 * 2 ** 20) return complain('pattern', 'the page takes at most 4 MiB');
  const reply = await ask(action, {surface: $('surface').checked, ...fields}, body);
  if (!reply) return null;
  const mended = {make: FIELDS, open: FIELDS, rule: ['rule', 'run']}[action] ?? ['start', 'run'];
  for (const field of mended) complain(field);
  if (reply.outlines) showScene(reply);
  showFrame(reply);
  return reply;
}

// The space, and what starts in it

function fill(select, options) {
  select.replaceChildren(...Object.entries(options).map(([value, title]) => new Option(title, value)));
}

function showTopology(size, cells) {
  const kind = chosen();
  fill($('neighbours'), {...kind.cells ?? {edges: FACES.edges}, ...cells && !kind.cells?.[cells] && {[cells]: cells}});
  if (cells) $('neighbours').value = cells;
  $('neighbours').disabled = !kind.cells;
  $('size').value = size ?? kind.size ?? '';
  $('size').disabled = !kind.size;
  $('size-name').textContent = kind.sizeName ?? 'Size';
  $('topology-note').textContent = kind.note ?? `It is read from ${kind.source}, below.`;
  $('pattern-name').textContent = `Paste or drop ${kind.source ?? 'a pattern'}`;
}

function make(start = 'soup') {
  const fields = Object.fromEntries(['topology', 'size', 'neighbours', 'rule'].map((id) => [id, $(id).value.replaceAll(' ', '')]));
  return change('make', {...fields, start, seed: ++seed}, chosen().source ? source : '');
}

async function open(fields, body) {
  if (chosen().source && !fields.name) {
    source = body;
    return make();
  }
  const scene = await change('open', fields, body);
  if (!scene) return;
  const [kind, size] = scene.topology.split(':');
  if (Object.hasOwn(TOPOLOGIES, kind)) $('topology').value = kind;
  showTopology(kind in TOPOLOGIES && kind !== 'infinite' ? size : undefined, scene.neighbours);
  $('rule').value = '';
}

$('topology').onchange = () => {
  const isSurface = ['torus', 'cylinder', 'moebius', 'klein', 'projective', 'sphere'].includes($('topology').value);
  showTopology();
  $('surface').checked = isSurface;
  $('rule').value = source = '';
  make(isSurface ? 'ships' : 'soup');
};
$('neighbours').onchange = $('size').onchange = () => make();
$('rule').onchange = async () => {
  // A rule that needs other neighbours needs a new world, with those that it implies.
  const rule = $('rule').value.trim();
  if (rule && await change('rule', {rule})) return;
  if (!rule || chosen().cells !== GRIDS) return rule || make();
  const fields = {topology: $('topology').value, size: $('size').value.replaceAll(' ', ''), rule, start: 'soup', seed: ++seed};
  const scene = await change('make', fields);
  if (scene) showTopology($('size').value, scene.neighbours);
};
$('surface').onchange = $('centre').onclick = () => change('view');
$('soup').onclick = () => change('fill', {start: 'soup', seed: ++seed});
$('ships').onclick = () => change('fill', {start: 'ships'});
$('clear').onclick = () => change('fill');
$('classic').onchange = ({target}) => target.value && open({name: target.value});
$('open').onclick = () => open({}, $('pattern').value);
$('pattern').onpaste = () => setTimeout($('open').onclick);
$('browse').onclick = () => $('file').click();
$('file').onchange = ({target}) => target.files[0] && open({}, target.files[0]).then(() => target.value = '');

document.ondragover = document.ondragleave = (event) => {
  event.preventDefault();
  document.body.classList.toggle('dropping', event.type === 'dragover');
};
document.ondrop = (event) => {
  document.ondragleave(event);
  open({}, event.dataTransfer.files[0] ?? event.dataTransfer.getData('text'));
};

$('download').onclick = async () => {
  const format = $('format').value;
  const contents = await ask('download', {format});
  if (!contents) return;
  complain('download');
  const link = Object.assign(document.createElement('a'), {href: URL.createObjectURL(contents), download: `world.${format}`});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
};

// Time

function setPlaying(isOn) {
  const run = playing = isOn ? Symbol('run') : null;
  $('play').textContent = isOn ? 'Pause' : 'Play';
  const tick = async () => {
    if (playing !== run) return;
    const began = performance.now();
    const rate = RATES[$('speed').value];
    const steps = Math.ceil(rate / 30);
    const frame = await ask('step', {steps});
    if (!frame) return setPlaying(false);
    showFrame(frame);
    // Waiting for a frame too stops a hidden page from running on.
    setTimeout(() => requestAnimationFrame(tick), began + 1000 * steps / rate - performance.now() - 8);
  };
  if (isOn) tick();
}

$('play').onclick = () => setPlaying(!playing);
$('step').onclick = () => {
  setPlaying(false);
  change('step', {steps: 1});
};
$('speed').oninput = () => $('rate').textContent = `${RATES[$('speed').value]}/s`;

// The pointer and the keyboard

const turns = () => stage.isSolid && !$('draw').checked;

function showHint() {
  canvas.classList.toggle('turns', turns());
  $('hint').textContent = `${turns() ? 'Drag to turn it, and click to toggle a cell.' : 'Click or drag to toggle cells.'}
    Keys: arrows, Enter to toggle, Space to play${stage.isSolid ? ', Shift and arrows to turn' : ''}.`;
}

async function hover(cell, isSpoken = false) {
  if (cell === stage.hovered) return;
  Object.assign(stage, {hovered: cell, lit: new Set()});
  stage.redraw();
  await queue;
  const around = cell >= 0 && cell === stage.hovered && await ask('neighbours', {cell});
  if (!around || cell !== stage.hovered) return;
  stage.lit = new Set(around.neighbours);
  stage.redraw();
  if (isSpoken) $('spoken').textContent = `Cell ${around.cell}, state ${stage.states[cell]}`;
}

const stateAfter = (cell) => (stage.states[cell] + 1) % stage.palette.length;

function paint(cells, state) {
  const changed = [...new Set(cells)].filter((cell) => cell >= 0 && stage.states[cell] !== state);
  for (const cell of changed) stage.states[cell] = state;
  stage.redraw();
  if (changed.length > 0) change('paint', {state}, changed.join(' '));
}

let drag = null;

canvas.onpointerdown = ({pointerId, button, offsetX: x, offsetY: y}) => {
  if (button !== 0) return;
  canvas.setPointerCapture(pointerId);
  const cell = stage.cellAt(x, y);
  drag = {x, y, cell, travel: 0, turns: turns() || (stage.isSolid && cell < 0), state: cell < 0 ? 1 : stateAfter(cell)};
  if (!drag.turns) paint([cell], drag.state);
};
canvas.onpointermove = ({offsetX: x, offsetY: y}) => {
  if (!drag) return hover(stage.cellAt(x, y));
  const [dx, dy] = [x - drag.x, y - drag.y];
  const samples = Math.ceil(Math.hypot(dx, dy) / 3);
  Object.assign(drag, {x, y, travel: drag.travel + Math.hypot(dx, dy)});
  hover(-1);
  if (drag.turns) return stage.rotate(dx / 2, dy / 2);
  paint(Array.from({length: samples}, (_, k) => stage.cellAt(x - dx * k / samples, y - dy * k / samples)), drag.state);
};
canvas.onpointerup = canvas.onpointercancel = ({type}) => {
  if (type === 'pointerup' && drag?.turns && drag.travel < 4) paint([drag.cell], drag.state);
  drag = null;
};
canvas.onpointerleave = canvas.onblur = () => hover(-1);
$('draw').onchange = showHint;

canvas.onkeydown = (event) => {
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (arrow && event.shiftKey) stage.rotate(10 * arrow[0], 10 * arrow[1]);
  else if (arrow) hover(stage.cellToward(stage.hovered, ...arrow), true);
  else if (event.key === 'Enter') paint([stage.hovered], stateAfter(stage.hovered));
  else if (event.key === ' ') setPlaying(!playing);
  else return;
  event.preventDefault();
};

window.onpagehide = ({persisted}) => persisted || fetch(`/do/leave?page=${page}`, {method: 'POST', body: '', keepalive: true});

// The first world

fill($('topology'), Object.fromEntries(Object.entries(TOPOLOGIES).map(([name, {title}]) => [name, title])));
showTopology(undefined, 'hex-rows');
$('surface').checked = false;
$('speed').oninput();
await make();
const catalogue = await ask('catalogue');
$('rules').replaceChildren(...catalogue.rules.map(({name, example}) => new Option(example, name)));
$('classic').append(...catalogue.patterns.map(({name}) => new Option(name, name)));

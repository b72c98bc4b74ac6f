// Files in and out. A file cannot name a graph or a mesh that was only pasted, so a download carries that along, on
// a last line that other readers take for a comment:
//
//   #space graph edges BASE64
import {TOPOLOGIES} from './kinds.js';
import {spaceFileOf} from './spaces.js';

/** @import {Page} from './app.js' */

const LARGEST_FILE = 128 * 2 ** 20;
const LARGEST_SENT = 16 * 2 ** 20;
const SPACE_LINE = /^#space (graph|digraph|mesh) (edges|corners) ([A-Za-z0-9+/=]*)\s*$/m;

/** @param {ArrayBuffer} file */
const toBase64 = (file) => btoa(Array.from(new Uint8Array(file), (byte) => String.fromCharCode(byte)).join(''));

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

/**
 * A large file is kept, and sent, gzipped.
 * @param {Blob} contents
 */
async function packed(contents) {
  if (contents.size <= LARGEST_SENT) return contents.arrayBuffer();
  const file = await new Response(contents.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  if (file.byteLength > LARGEST_SENT) throw new Error('the page takes files that gzip to at most 16 MiB');
  return file;
}

/**
 * Opens a pattern; or, while the topology is a graph or a mesh, one of those unless topolife wrote the file.
 * @param {Page} page
 * @param {Blob} contents
 */
export async function openFile({model, editor, watcher}, contents) {
  if (contents.size > LARGEST_FILE) throw new Error('the page takes files of at most 128 MiB');
  const [file, text] = [await packed(contents), await contents.text()];
  if (text.trim() === '') throw new Error('there is nothing to open; paste a pattern, or choose a file');

  const carried = SPACE_LINE.exec(text);
  if (carried) {
    const [line, topology, neighbours, space] = carried;
    const cells = await packed(new Blob([text.replace(line, '')]));
    return editor.make(
        {change: {kind: 'space', topology, neighbours}, file: fromBase64(space)},
        {change: {kind: 'pattern', here: true}, file: cells});
  }
  const {topology = '', neighbours = ''} = watcher.shown?.frame ?? {};
  const isOfFile = Boolean(TOPOLOGIES[topology]?.example);
  const isPattern = /^[#!](topolife|CXRLE)|^x\s*=\s*\d/m.test(text);
  if (isOfFile && !isPattern) return editor.make({change: {kind: 'space', topology, neighbours}, file});
  const isOnLikeFile = isOfFile && text.includes(`topology=${topology}:`);
  return editor.make({change: {kind: 'pattern', here: model.state.opensHere || isOnLikeFile}, file});
}

/**
 * @param {Page} page
 * @param {string} format
 */
export async function download({model, server, editor}, format) {
  const {surface, camera} = model.state;
  const {bytes} = await server.ask('download', model.world, {format, surface, turn: camera?.turn, tilt: camera?.tilt});
  const {topology, neighbours} = await editor.frame();
  const space = format === 'coords' && TOPOLOGIES[topology]?.example && spaceFileOf(model);
  const contents = new Blob([bytes, space ? `#space ${topology} ${neighbours} ${toBase64(space)}\n` : '']);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(contents);
  link.download = `world.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The marked cell. The mouse marks what it is over; the keyboard has a place of its own, which it keeps.
import {canvas, say} from './dom.js';
import {centreOf, clamp} from './geometry.js';
import {startOf} from './model.js';
import {Scene} from './scene.js';

/** @import {Page} from './app.js' */
/** @import {Cell, CellFacts} from './replies.js' */

/** @param {CellFacts} facts */
const speakOf = ({name, state}) => say('spoken', `Cell ${name}, state ${state}`);

export class Cursor {
  #page;
  /** @type {Cell | null} */
  #place = null;
  #isAsking = false;
  /** @type {import('./model.js').World | null} The world that the screen reader was last told of. */
  #spokenOf = null;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    for (const source of [page.watcher, page.clock]) source.addEventListener('change', () => this.#speakAgain());
  }

  /** The keyboard's place; at first, and in a space that lacks the old one, the middle of the view. */
  get place() {
    const {shown, lens} = this.#page.watcher;
    if (!shown || !lens) return null;
    if (!this.#place || !shown.view.outlineOf(lens, this.#place)) this.#place = shown.view.middleCell(lens);
    return this.#place;
  }

  set place(cell) {
    this.#place = cell ?? this.#place;
  }

  /** Marks the keyboard's place, while the keys go to the world. */
  show() {
    this.mark(document.activeElement === canvas ? this.place : null);
  }

  /** @param {Cell | null} cell */
  mark(cell) {
    const {stage} = this.#page;
    if (String(cell) === String(stage.mark?.cell ?? null)) return;
    stage.mark = cell && {cell, neighbours: []};
    stage.redraw();
    this.#findNeighbours();
  }

  /**
   * One cell along the axes of a lattice, through any seam; elsewhere, one cell across the screen.
   * @param {number[]} by
   */
  async move(by) {
    const {model, server, watcher: {shown, lens}} = this.#page;
    const {place} = this;
    if (!shown || !lens || !place) return;
    const wanted = !shown.shape.lattice && shown.view instanceof Scene ?
      shown.view.cellToward(lens, place, by) : place.map((value, axis) => value + (by[axis] ?? 0));
    /** @type {CellFacts} */
    const facts = await server.ask('cell', model.world, {place: wanted});
    if (!facts.place || !shown.view.outlineOf(lens, facts.place)) return;
    this.#place = facts.place;
    this.show();
    this.#bringIntoView(facts.place);
    speakOf(facts);
  }

  /**
   * To the same cell of the next slice, or of the one before.
   * @param {1 | -1} way
   */
  async changeSlice(way) {
    const {place} = this;
    const box = this.#page.watcher.lens?.camera.box;
    if (!place || !box) return;
    const [from, to] = way > 0 ? [box.min, box.max] : [box.max, box.min];
    const carry = place.findIndex((value, axis) => axis >= 2 && value !== to[axis]);
    if (carry < 0) return;
    const by = place.map((value, axis) => axis >= 2 && axis < carry ? from[axis] - value : 0);
    await this.move(by.with(carry, way));
  }

  /** Tells the screen reader what has become of the keyboard's cell, once the world is at rest. */
  async #speakAgain() {
    const {clock, model: {world}, server, watcher} = this.#page;
    const {place} = this;
    if (document.activeElement !== canvas || clock.isRunning || watcher.isBusy || world === this.#spokenOf) return;
    this.#spokenOf = world;
    const facts = place && await server.ask('cell', world, {place}).catch(() => null);
    if (facts?.place && world === this.#spokenOf && place === this.place) speakOf(facts);
  }

  /** @param {Cell} cell */
  #bringIntoView(cell) {
    const {shown, lens} = this.#page.watcher;
    const outline = lens && shown?.view.outlineOf(lens, cell);
    if (!lens || !outline) return;
    const size = [lens.width, lens.height];
    const by = centreOf(outline)
        .map((pixel, k) => pixel < 0 || pixel > size[k] ? clamp(pixel, 40, size[k] - 40) - pixel : 0);
    if (by.some(Boolean)) this.#page.stage.move(by);
  }

  /** One question at a time, however fast the mouse moves. */
  async #findNeighbours() {
    const {model, server, stage} = this.#page;
    const {mark} = stage;
    if (!mark || this.#isAsking) return;
    this.#isAsking = true;
    // What goes wrong is reported when the world is next asked for.
    const facts = await server.ask('cell', startOf(model.setting), {place: mark.cell}).catch(() => null);
    this.#isAsking = false;
    mark.neighbours = facts?.neighbours ?? [];
    stage.redraw();
    if (stage.mark !== mark) this.#findNeighbours();
  }
}

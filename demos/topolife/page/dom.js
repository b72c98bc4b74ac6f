// The page's elements. Whatever comes from a file is only ever set as text.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`the page has no ${kind.name} named ${id}`);
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const menu = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const textArea = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);
export const canvas = find('canvas', HTMLCanvasElement);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Text that is set again unchanged would lose its selection, and be read aloud again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Says what is wrong with a field; with no message, that nothing is.
 * @param {string} field
 */
export function complain(field, message = '') {
  say(`${field}-error`, capitalised(message));
  document.getElementById(field)?.setAttribute('aria-invalid', String(message !== ''));
}

export function forgiveAll() {
  for (const {id} of document.querySelectorAll('.error[id$="-error"]')) complain(id.replace(/-error$/, ''));
}

/**
 * Gives a menu its options, and chooses one. A menu that is open is not disturbed if nothing is new.
 * @param {HTMLSelectElement} select
 * @param {[value: string, title: string][]} options
 * @param {string} chosen
 */
export function offer(select, options, chosen) {
  if (String(options) !== String([...select.options].map(({value, text}) => [value, text]))) {
    select.replaceChildren(...options.map(([value, title]) => new Option(title, value)));
  }
  if (select.value !== chosen) select.value = chosen;
}

/** A text field that shows part of the model, unless the user is typing in it or has been told that it is wrong. */
export class Field {
  #input;
  #truth = '';
  #isDraft = false;

  /**
   * @param {string} id
   * @param {(text: string) => void} commit
   */
  constructor(id, commit) {
    this.#input = input(id);
    const finish = () => {
      if (!this.#isDraft) return;
      this.#isDraft = false;
      if (this.#input.value.trim() === this.#truth) complain(id);
      else commit(this.#input.value.trim());
    };
    this.#input.oninput = (event) => {
      // The browser's own undo reaches back into fields whose text has been acted on.
      const isUndo = event instanceof InputEvent && event.inputType.startsWith('history');
      if (isUndo && document.activeElement !== this.#input) return this.#reset();
      this.#isDraft = true;
    };
    this.#input.onchange = this.#input.onblur = finish;
    this.#input.onkeydown = (event) => {
      if (event.key === 'Enter') finish();
      if (event.key === 'Escape') this.#reset();
    };
  }

  /** @param {string} text */
  show(text) {
    this.#truth = text;
    const isKept = this.#isDraft || this.#input.getAttribute('aria-invalid') === 'true';
    if (!isKept && this.#input.value !== text) this.#input.value = text;
  }

  #reset() {
    this.#isDraft = false;
    this.#input.value = this.#truth;
    complain(this.#input.id);
  }
}

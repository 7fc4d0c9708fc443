// A browser lays out the whole of a text area at each keystroke, so the one for a long book holds a part at a time.

import { nameIn } from "./editor-paragraphs.js";
import { HEADING } from "./editor-words.js";

export const LONG_TEXT = 400_000;
const PART_LENGTH = 60_000;
const WHOLE = "whole";

/** @typedef {{from: number, to: number, names: string[]}} Part Its lines, from 0, and the names of its paragraphs. */

/** Each part but the first opens with a heading. @param {string[]} lines @returns {Part[]} */
function partsIn(lines) {
  /** @type {Part[]} */
  const parts = [{ from: 0, to: 0, names: [] }];
  let length = 0;
  for (const [place, line] of lines.entries()) {
    const isHeading = HEADING.test(line);
    if (isHeading && length > PART_LENGTH) {
      parts.push({ from: place, to: place, names: [] });
      length = 0;
    }
    const part = parts[parts.length - 1];
    if (isHeading) part.names.push(nameIn(line));
    part.to = place + 1;
    length += line.length + 1;
  }
  return parts;
}

/** The book's text, in the text area and around it. It fires `turn` when another part of the same text shows. */
export class Parts extends EventTarget {
  /** @type {string[]} */
  linesAbove = [];
  /** @type {string[]} */
  linesBelow = [];
  #above = "";
  #below = "";
  #wantsWhole = false;

  /** @param {HTMLTextAreaElement} area @param {HTMLSelectElement} list */
  constructor(area, list) {
    super();
    this.area = area;
    this.list = list;
    // A text that becomes long by a paste stays whole, since turning to a part would forget how to undo it.
    area.addEventListener("input", () => {
      if (list.hidden && area.textLength > LONG_TEXT) this.#offer(partsIn(this.text.split("\n")));
    });
    list.addEventListener("change", () => {
      this.#wantsWhole = list.value === WHOLE;
      // By its rank, since typing has moved the lines of the later parts.
      this.#turnTo(partsIn(this.text.split("\n"))[list.selectedIndex]?.from ?? Number.POSITIVE_INFINITY);
    });
  }

  get text() {
    return this.#above + this.area.value + this.#below;
  }

  /** About the same part stays on show. */
  set text(text) {
    const middle = this.linesAbove.length + this.area.value.split("\n").length / 2;
    this.#cut(text, this.#above ? middle : 0);
  }

  /** Another book opens on its first part. */
  rewind() {
    this.#wantsWhole = false;
    if (!this.list.hidden) this.#turnTo(0);
  }

  /** Bring a line into the text area. @param {number} line From 1. */
  reach(line) {
    const last = this.linesAbove.length + this.area.value.split("\n").length;
    if ((this.#above && line <= this.linesAbove.length) || (this.#below && line > last)) this.#turnTo(line - 1);
  }

  /** @param {number} place A line, from 0. */
  #turnTo(place) {
    this.#cut(this.text, place);
    this.area.setSelectionRange(0, 0);
    this.area.scrollTop = 0;
    this.dispatchEvent(new Event("turn"));
  }

  /** @param {string} text @param {number} place A line to show, from 0. */
  #cut(text, place) {
    // As a text area reads line ends.
    const lines = text.split(/\r\n?|\n/);
    const parts = text.length > LONG_TEXT ? partsIn(lines) : [];
    const part = this.#wantsWhole ? undefined : (parts.find(({ to }) => to > place) ?? parts.at(-1));
    const { from, to } = part ?? { from: 0, to: lines.length };
    [this.linesAbove, this.linesBelow] = [lines.slice(0, from), lines.slice(to)];
    [this.#above, this.#below] = [[...this.linesAbove, ""].join("\n"), ["", ...this.linesBelow].join("\n")];
    this.area.value = lines.slice(from, to).join("\n");
    this.#offer(parts, part);
  }

  /** @param {Part[]} parts @param {Part} [shown] */
  #offer(parts, shown) {
    const options = parts.map(({ from, names }, place) => {
      const span = names.length ? ` · § ${names[0]} – ${names.at(-1)}` : "";
      return new Option(`${place + 1}/${parts.length}${span}`, String(from));
    });
    this.list.replaceChildren(...options, new Option(this.list.dataset.whole, WHOLE));
    this.list.value = shown ? String(shown.from) : WHOLE;
    this.list.hidden = parts.length < 2;
  }
}

/** @type {WeakMap<HTMLTextAreaElement, Parts>} */
const made = new WeakMap();

/** @param {HTMLTextAreaElement} area The Workshop's. */
export function partsOf(area) {
  const list = /** @type {HTMLSelectElement} */ (document.getElementById("editor-part"));
  const parts = made.get(area) ?? new Parts(area, list);
  made.set(area, parts);
  return parts;
}

// The coloured copy of the text, which is what the author sees through the text area.
// Lines are kept in slabs of bare text, which wrap as the text area does. Only the slabs in view get rows and colours.

import { kindsOf, tokensOf } from "./editor-syntax.js";

const SLAB_LINES = 40;

/** @typedef {{node: HTMLElement, first: number, count: number}} Slab `first` counts the text area's lines from 0. */

/** The lines from `head` to `end` have changed, and become `growth` more. @param {string[]} before @param {string[]} after */
function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, end: before.length - tail, growth: after.length - before.length };
}

export class Mirror {
  /** @type {string[]} Those of the whole book. */
  lines = [];
  /** @type {import("./editor-syntax.js").Kind[]} */
  kinds = [];
  /** @type {[line: number, severity: string][]} They move with their lines until the checker answers again. */
  problems = [];
  /** The line that the author was last sent to. */
  sought = 0;
  /** @type {string[]} Those in the text area. */
  #shown = [];
  #linesAbove = 0;
  /** @type {Slab[]} */
  #slabs = [];
  /** @type {Set<Slab>} */
  #coloured = new Set();
  #frame = 0;

  /** @param {HTMLElement} node @param {HTMLTextAreaElement} area */
  constructor(node, area) {
    this.node = node;
    this.area = area;
    area.addEventListener("scroll", () => this.#follow());
    new ResizeObserver(() => {
      // A scroll bar takes room on some systems, and none on others.
      node.style.right = `${area.offsetWidth - area.clientWidth}px`;
      this.#follow();
    }).observe(area);
  }

  /** Take the text area's present text. @param {import("./editor-parts.js").Parts} parts */
  reflect({ linesAbove, linesBelow }) {
    const shown = this.area.value.split("\n");
    const lines = linesAbove.concat(shown, linesBelow);
    const [{ end, growth }, inArea] = [difference(this.lines, lines), difference(this.#shown, shown)];
    [this.lines, this.#shown, this.#linesAbove] = [lines, shown, linesAbove.length];
    this.kinds = kindsOf(lines);
    this.problems = this.problems
      .filter(([line]) => line <= Math.min(end, end + growth) || line > end)
      .map(([line, severity]) => [line > end ? line + growth : line, severity]);
    this.sought = 0;
    this.#recut(inArea.head, inArea.end, inArea.growth);
    this.repaint();
  }

  repaint() {
    for (const slab of this.#coloured) this.#strip(slab);
    // Measuring is costly, and several changes may come before the screen is drawn.
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#follow());
  }

  /** How far from the top of the text a line begins, in pixels. @param {number} line From 1. */
  topOf(line) {
    return this.#row(line).offsetTop;
  }

  /** Where a character is on the screen. @param {number} line From 1. @param {number} column From 0. */
  boxOf(line, column) {
    const row = this.#row(line);
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    let left = column;
    for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) {
      if (left < text.length) {
        const range = new Range();
        range.setStart(text, left);
        range.setEnd(text, left + 1);
        return range.getBoundingClientRect();
      }
      left -= text.length;
    }
    return row.getBoundingClientRect();
  }

  /** @param {number} line */
  #row(line) {
    const place = Math.min(Math.max(line - this.#linesAbove, 1), this.#shown.length) - 1;
    const slab = this.#slabs[this.#firstSlab(({ first, count }) => first + count > place)];
    this.#colour(slab);
    this.node.scrollTop = this.area.scrollTop;
    return /** @type {HTMLElement} */ (slab.node.children[place - slab.first]);
  }

  /** The place of the first slab that passes a test which all later ones pass too. @param {(slab: Slab) => boolean} passes */
  #firstSlab(passes) {
    let [low, high] = [0, this.#slabs.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (passes(this.#slabs[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Make new slabs for those that held the lines from `head` to `end`. @param {number} head @param {number} end @param {number} growth */
  #recut(head, end, growth) {
    const from = this.#firstSlab(({ first, count }) => first + count > head);
    const to = Math.max(
      from,
      this.#firstSlab(({ first, count }) => first + count >= end),
    );
    const [old, later] = [this.#slabs.slice(from, to + 1), this.#slabs.slice(to + 1)];
    for (const slab of later) slab.first += growth;
    for (const slab of old) {
      slab.node.remove();
      this.#coloured.delete(slab);
    }
    const [start, stop] = [old[0]?.first ?? 0, later[0]?.first ?? this.#shown.length];
    const size = Math.ceil((stop - start) / Math.max(1, Math.round((stop - start) / SLAB_LINES)));
    const fresh = [];
    for (let first = start; first < stop; first += size) {
      const slab = { node: document.createElement("div"), first, count: Math.min(size, stop - first) };
      this.#strip(slab);
      this.node.insertBefore(slab.node, later[0]?.node ?? null);
      fresh.push(slab);
    }
    this.#slabs = [...this.#slabs.slice(0, from), ...fresh, ...later];
  }

  #follow() {
    if (!this.#slabs.length) return;
    const [top, bottom] = [this.area.scrollTop, this.area.scrollTop + this.area.clientHeight];
    const from = this.#firstSlab(({ node }) => node.offsetTop + node.offsetHeight > top);
    const to = this.#firstSlab(({ node }) => node.offsetTop + node.offsetHeight > bottom);
    const inView = this.#slabs.slice(from, to + 1);
    for (const slab of this.#coloured) if (!inView.includes(slab)) this.#strip(slab);
    for (const slab of inView) this.#colour(slab);
    this.node.scrollTop = top;
  }

  /** @param {Slab} slab */
  #strip(slab) {
    slab.node.textContent = `${this.#shown.slice(slab.first, slab.first + slab.count).join("\n")}\n`;
    this.#coloured.delete(slab);
  }

  /** @param {Slab} slab */
  #colour(slab) {
    if (this.#coloured.has(slab)) return;
    this.#coloured.add(slab);
    const first = this.#linesAbove + slab.first + 1;
    slab.node.replaceChildren(...Array.from({ length: slab.count }, (_, place) => this.#draw(first + place)));
  }

  /** @param {number} line */
  #draw(line) {
    const [row, kind] = [document.createElement("div"), this.kinds[line - 1]];
    Object.assign(row.dataset, { line, kind });
    const severities = this.problems.filter(([each]) => each === line).map(([, severity]) => severity);
    if (severities.length) row.dataset.mark = severities.includes("error") ? "error" : "warning";
    row.classList.toggle("sought", line === this.sought);
    for (const [colour, text] of tokensOf(this.lines[line - 1], kind).filter(([, each]) => each)) {
      const span = colour && Object.assign(document.createElement("span"), { className: `is-${colour}` });
      if (span) span.textContent = text;
      row.append(span || text);
    }
    // The line break gives an empty row its height, and the caret at the end of a row a place.
    row.append("\n");
    return row;
  }
}

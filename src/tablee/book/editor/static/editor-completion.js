// The list of names that opens at the caret. Until the author enters it with ↓, only Tab takes a name: Enter is a new line.

import { OptionList } from "./editor-list.js";
import { paragraphsOf } from "./editor-paragraphs.js";
import { suggest } from "./editor-suggestions.js";
import { languageOf, plain } from "./editor-words.js";

const TYPING = ["insertText", "insertCompositionText"];
const MAX_LINE_LENGTH = 2000;
const MAX_HEIGHT = 222;

export class Completion {
  /** @type {ReturnType<typeof suggest>} */
  #found = { typed: "", options: [] };

  /**
   * @param {HTMLElement} frame
   * @param {import("./editor-mirror.js").Mirror} mirror
   * @param {{line: number}} editor
   */
  constructor(frame, mirror, editor) {
    this.frame = frame;
    this.mirror = mirror;
    this.editor = editor;
    this.area = mirror.area;
    this.status = /** @type {HTMLElement} */ (frame.querySelector("#completion-status"));
    const box = /** @type {HTMLElement} */ (frame.querySelector("#completion"));
    this.list = new OptionList(box, this.area, (place) => this.#take(place));
    this.area.addEventListener("input", (event) => this.#typed(/** @type {InputEvent} */ (event)));
    this.area.addEventListener("keydown", (event) => this.#keyPressed(event));
    for (const type of ["blur", "pointerdown", "wheel"]) {
      this.area.addEventListener(type, () => this.close(), { passive: true });
    }
    this.area.addEventListener("scroll", () => this.#isOpen && this.#position());
  }

  get #isOpen() {
    return this.#found.options.length > 0;
  }

  /** The caret's line, before it and after it. */
  get #around() {
    const { value, selectionStart } = this.area;
    const column = selectionStart && selectionStart - value.lastIndexOf("\n", selectionStart - 1) - 1;
    const line = this.mirror.lines[this.editor.line - 1];
    return [line.slice(0, column), line.slice(column)];
  }

  close() {
    if (!this.#isOpen) return;
    this.#found = { typed: "", options: [] };
    this.list.show([], -1);
    this.status.textContent = "";
  }

  /** A paste, an undo or another script's change opens nothing. @param {InputEvent} event */
  #typed({ inputType, data }) {
    const isTyping = TYPING.includes(inputType) && data && !data.includes("\n");
    const isInWord = /^[\p{L}\p{N}]/u.test(this.#around[1]);
    if (!isInWord && (isTyping || (inputType === "deleteContentBackward" && this.#isOpen))) this.#open();
    else this.close();
  }

  #open() {
    const [before] = this.#around;
    if (before.length > MAX_LINE_LENGTH) return this.close();
    const found = suggest(before, this.mirror.kinds[this.editor.line - 1], this.#known());
    if (!found.options.length) return this.close();
    if (!this.#isOpen) this.status.textContent = this.status.dataset.opened ?? "";
    this.#found = found;
    this.list.show(found.options, -1);
    this.#position();
  }

  /** Items, code words, counters and characters are those that the compiler last gave to the Try tab. */
  #known() {
    const { mirror } = this;
    const named = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(`[data-from=belongings] ${selector}`)].map((field) => ({
        name: field.closest("label")?.textContent?.trim() ?? "",
      }));
    let language = "";
    return {
      language: () => (language ||= languageOf(mirror.lines)),
      paragraphs: () => paragraphsOf(mirror).filter(({ name }) => name),
      flags: () => named("[name='holds[]']"),
      counters: () => named("[name^=counter]"),
      characters: () =>
        [...document.querySelectorAll("[data-from=belongings] [data-character]")].map((each) => ({
          name: each.getAttribute("data-character") ?? "",
        })),
    };
  }

  /** Under the word, or above it where a phone's keyboard leaves no room. */
  #position() {
    const { node } = this.list;
    const word = this.mirror.boxOf(this.editor.line, this.#around[0].length - this.#found.typed.length);
    const [frame, view] = [this.frame.getBoundingClientRect(), /** @type {VisualViewport} */ (visualViewport)];
    const [above, below] = [word.top - view.offsetTop, view.offsetTop + view.height - word.bottom];
    const isBelow = below >= Math.min(MAX_HEIGHT, node.scrollHeight) || below >= above;
    node.style.maxHeight = `${Math.min(MAX_HEIGHT, (isBelow ? below : above) - 8)}px`;
    node.style.top = `${(isBelow ? word.bottom + 4 : word.top - 4 - node.offsetHeight) - frame.top}px`;
    node.style.left = `${Math.max(0, Math.min(word.left - frame.left - 12, frame.width - node.offsetWidth))}px`;
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const { active } = this.list;
    const isBare = !(shiftKey || ctrlKey || metaKey || altKey);
    if (key === " " && ctrlKey) this.#open();
    else if (!this.#isOpen || event.isComposing) return;
    else if (key === "Escape") this.close();
    else if (isBare && key === "ArrowDown") this.list.move(1);
    else if (isBare && key === "ArrowUp" && active >= 0) this.list.move(-1);
    else if (isBare && (key === "Tab" || (key === "Enter" && active >= 0))) this.#take(Math.max(active, 0));
    else {
      if (/^(Arrow|Page|Home|End)/.test(key) || ctrlKey || metaKey) this.close();
      return;
    }
    event.preventDefault();
  }

  /** @param {number} place */
  #take(place) {
    const { typed, options } = this.#found;
    const { name, ending = "" } = options[place];
    const [caret, after] = [this.area.selectionStart, this.#around[1]];
    // What already follows the caret is not written twice.
    const overlap = [ending, ending.trim()].find((each) => plain(after).startsWith(each))?.length ?? 0;
    this.area.setSelectionRange(caret - typed.length, caret + overlap);
    // The only way to write in a text area that its undo remembers.
    document.execCommand("insertText", false, name + ending);
  }
}

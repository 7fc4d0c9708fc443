// The book in the editor, kept in step with the shelf.

import { newKey, Refusal, Unreachable } from "/static/requests.js";
import { LONG_TEXT } from "./editor-parts.js";
import { remember } from "./workshop-shelf.js";
import { titleOf } from "./workshop-titles.js";
import { askShelf, hold, isGone, release, send } from "./workshop-unsent.js";

/** @import { Book, Change, Summary } from "./workshop-unsent.js" */

const SEND_AFTER = 700;
const RETRY_AFTER = 3000;
const WORTH_KEEPING = 2000;

/** Whether one edit took away most of a long text, as a paste over all of it does. @param {string} before @param {string} after */
function isWiped(before, after) {
  const quarter = Math.floor(before.length / 4);
  if (before.length < WORTH_KEEPING) return false;
  const keepsAnEnd = after.startsWith(before.slice(0, quarter)) || after.endsWith(before.slice(-quarter));
  return !keepsAnEnd || after.length < before.length / 2;
}

/** It fires `change` when its state or summary does, and `revived` if it had been deleted. */
export class OpenBook extends EventTarget {
  /** Empty for a text that nobody has touched, and that is not on the shelf. */
  id = "";
  /** @type {Summary | undefined} */
  summary;
  /** @type {Refusal | undefined} Why the last try at saving failed. */
  failure;
  /** Whether the browser has the text that the shelf lacks. */
  isHeld = true;
  #writer = newKey();
  #base = "";
  #count = 0;
  #sentCount = 0;
  #heldCount = 0;
  #wipedAt = 0;
  #beganAs;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  /** @type {number | undefined} */
  #timer;

  /** @param {Book} book @param {Summary} [summary] If the shelf has it. */
  constructor({ name, text, pictures }, summary) {
    super();
    this.book = { name, text, pictures };
    this.#beganAs = text;
    if (summary) this.#follow(summary, summary.stamp);
  }

  /** @param {string} id */
  static async fromShelf(id) {
    const whole = await askShelf("GET", `/${encodeURIComponent(id)}/whole`);
    return new OpenBook(whole, whole);
  }

  /** Carry on with a text that could not be sent. @param {Change} change @param {Book["pictures"]} pictures */
  resume(change, pictures) {
    this.book = { name: change.name, text: change.text, pictures };
    [this.id, this.#base, this.#beganAs] = [change.id, change.base, change.began_as ?? change.text];
    this.#wipedAt = change.keep_earlier ? 1 : 0;
    this.#noteChange();
    if (this.holdTyped()) release(change);
  }

  get isUnsent() {
    return this.#count > this.#sentCount;
  }

  get title() {
    return this.summary?.title ?? (titleOf(this.book.text) || this.book.name);
  }

  /** @param {string} text */
  type(text) {
    if (text === this.book.text) return;
    if (isWiped(this.book.text, text)) this.#wipedAt = this.#count + 1;
    this.book = { ...this.book, text };
    this.id ||= newKey();
    this.#noteChange();
  }

  /** Give the browser what has been typed, and say whether it has it. */
  holdTyped() {
    if (this.isUnsent && this.#heldCount < this.#count) this.isHeld = hold(this.#change);
    this.#heldCount = this.#count;
    return this.isHeld;
  }

  /** Send what has been typed. It says in `failure` if that could not be done. */
  flush() {
    this.holdTyped();
    return this.#inTurn(() => this.#sendTyped());
  }

  /**
   * Store another text or other pictures at once, or throw and change nothing. Nothing may be typed meanwhile.
   * @param {Partial<Book>} changes
   * @param {{keep_earlier?: boolean, keep_this?: boolean}} [keeping]
   */
  put(changes, keeping = {}) {
    return this.#inTurn(async () => {
      await this.#sendTyped();
      if (this.failure) throw this.failure;
      // A writer of its own: if the answer is lost, the next keystroke must not pass for its sequel.
      const own = { id: this.id || newKey(), writer: newKey(), count: 1 };
      const beginning = this.#base ? {} : { pictures: this.book.pictures, began_as: changes.text ?? this.#beganAs };
      await this.#store({ ...this.#change, ...own, ...beginning, ...changes, ...keeping });
      this.book = { ...this.book, ...changes };
      this.#announce("change");
    });
  }

  /** Ask the shelf what has become of it. @returns {Promise<"same" | "changed" | "gone">} */
  check() {
    return this.#inTurn(async () => {
      if (!this.#base) return "same";
      try {
        this.summary = await askShelf("GET", `/${this.id}`);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!isGone(error)) return "same";
        this.summary = undefined;
      }
      this.#announce("change");
      if (!this.summary) return "gone";
      return this.summary.stamp === this.#base ? "same" : "changed";
    });
  }

  /** Another book takes the editor. What could not be sent stays in the browser, unless it is given up. */
  close(givingUp = false) {
    clearTimeout(this.#timer);
    if (givingUp) release(this.#change);
    else this.holdTyped();
    this.#sentCount = this.#count;
  }

  /** @returns {Change} */
  get #change() {
    const { name, text } = this.book;
    const change = { id: this.id, writer: this.#writer, count: this.#count, base: this.#base, name, text };
    return {
      ...change,
      keep_earlier: this.#wipedAt > this.#sentCount,
      began_as: this.#base ? undefined : this.#beganAs,
    };
  }

  #noteChange() {
    this.#count++;
    // Writing a long text at each keystroke would be felt, so it is held when it is sent, or the page is left.
    if (this.book.text.length <= LONG_TEXT) this.holdTyped();
    this.#sendIn(SEND_AFTER);
    this.#announce("change");
  }

  /** @param {number} delay */
  #sendIn(delay) {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.flush();
    }, delay);
  }

  async #sendTyped() {
    if (!this.isUnsent) return;
    const change = this.#change;
    try {
      await this.#store(change.base ? change : { ...change, pictures: this.book.pictures });
      [this.#sentCount, this.failure] = [Math.max(change.count, this.#sentCount), undefined];
      if (this.isUnsent) this.isHeld = hold(this.#change);
      else release(change);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failure = error;
      if (error instanceof Unreachable) this.#sendIn(RETRY_AFTER);
    }
    this.#announce("change");
  }

  /** A book that was deleted elsewhere while it was being written here becomes a new one. @param {Change} change */
  async #store(change) {
    const summary = await send(change).catch(async (error) => {
      if (!isGone(error)) throw error;
      const revived = await send({ pictures: this.book.pictures, ...change, id: newKey(), base: "" });
      this.#announce("revived");
      return revived;
    });
    this.#follow(summary, `${change.writer} ${change.count}`);
    remember("stored", Date.now()); // the other tabs hear of this
  }

  /** @param {Summary} summary @param {string} base */
  #follow(summary, base) {
    [this.id, this.summary, this.#base] = [summary.id, summary, base];
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#latest.then(work);
    this.#latest = done.catch(() => {});
    return done;
  }

  /** @param {string} type */
  #announce(type) {
    this.dispatchEvent(new Event(type));
  }
}

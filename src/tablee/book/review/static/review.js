// The Workshop's Review tab. The server shows one passage and applies each answer; the text stays in the editor.

import { guarded } from "/static/actions.js";
import { Refusal, request, untell } from "/static/requests.js";
import { partsOf } from "./editor-parts.js";
import { followChange, followPress, rulesIn, showRules } from "./review-form.js";

const PREVIEW_DELAY = 350;
const MAX_UNDONE = 50;

/** @typedef {{ before: string, after: string, list: string, item: string }} Step */

/** @param {string} id */
const part = (id) => document.getElementById(`review-${id}`);

/** @param {string} address @param {object} body @returns {Promise<DocumentFragment>} */
async function fragment(address, body) {
  const answer = document.createElement("template");
  try {
    answer.innerHTML = await (await request("POST", address, body)).text();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const notice = { className: "notice bad failure", textContent: error.message };
    answer.content.append(Object.assign(document.createElement("p"), notice));
  }
  return answer.content;
}

class Review {
  /** @param {HTMLElement} root @param {HTMLTextAreaElement} editor */
  constructor(root, editor) {
    this.root = root;
    this.editor = editor;
    this.list = "open";
    this.item = "";
    /** @type {string[]} */
    this.skipped = [];
    /** @type {Step[]} */
    this.steps = [];
    /** @type {string[]} The questions whose answer is on show. */
    this.answered = [];
    this.showing = Promise.resolve();
    this.isAnswering = false;
    this.previews = 0;
  }

  get form() {
    return /** @type {HTMLFormElement | null} */ (part("form"));
  }

  get shownItem() {
    return part("card")?.dataset.about ?? "";
  }

  /** One question is under way at a time, and only the latest is asked. */
  refresh() {
    const ask = () => this.ask();
    this.showing = this.showing.then(ask, ask);
    return this.showing;
  }

  async ask() {
    const { list, item, skipped } = this;
    const question = { text: partsOf(this.editor).text, is_seen: !this.root.closest("[hidden]"), list, item, skipped };
    if (this.answered.includes(JSON.stringify(question))) return;
    const answer = await fragment("panels/review", question);
    const status = answer.querySelector("template#review-status");
    part("summary")?.replaceChildren(status instanceof HTMLTemplateElement ? status.content : "");
    status?.remove();
    if (question.is_seen) this.show(answer);
    this.answered = status ? [question, { ...question, item: this.shownItem }].map((each) => JSON.stringify(each)) : [];
  }

  /** What the author has opened, typed or focused stays. @param {DocumentFragment} answer */
  show(answer) {
    const { root, form, shownItem } = this;
    const focused = /** @type {HTMLElement | null} */ (
      root.contains(document.activeElement) ? document.activeElement : null
    );
    const opened = [...root.querySelectorAll("details[id][open]")].map(({ id }) => id);
    const sought = /** @type {HTMLInputElement | null} */ (root.querySelector("[data-filter]"));
    const isSameList = root.querySelector(`[data-review-list=${this.list}][aria-pressed=true]`) !== null;
    root.replaceChildren(answer);
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    if (sought && isSameList) root.querySelector("[data-filter]")?.replaceWith(sought);
    sought?.dispatchEvent(new Event("input", { bubbles: true }));
    if (form && !form.hidden && shownItem === this.shownItem) {
      this.form?.replaceWith(form);
      part("answers")?.setAttribute("hidden", "");
    }
    part("undo")?.toggleAttribute("disabled", this.steps.at(-1)?.after !== partsOf(this.editor).text);
    const mark = /** @type {HTMLElement | null} */ (root.querySelector(".review-paragraph mark"));
    const paragraph = mark?.closest(".review-paragraph");
    if (mark && paragraph)
      paragraph.scrollTop = mark.offsetTop - Math.max(0, paragraph.clientHeight - mark.offsetHeight) / 2;
    if (focused) (focused.isConnected ? focused : this.refuge)?.focus({ preventScroll: true });
  }

  /** A place rather than a button, so that one Enter too many decides nothing. */
  get refuge() {
    return part("card") ?? part("done") ?? this.root.querySelector("[aria-pressed=true]");
  }

  /** @param {string} list @param {string} item With none, the most important one that is left. */
  async goTo(list, item) {
    const left = this.shownItem;
    Object.assign(this, { list, item });
    await this.refresh();
    const row = !part("card") && left ? this.root.querySelector(`#review-rows [data-review-item="${left}"]`) : null;
    const place = /** @type {HTMLElement | null} */ (row ?? this.refuge);
    place?.focus({ preventScroll: true });
    place?.scrollIntoView({ block: "nearest" });
    const line = part("card")?.querySelector("[data-goes-to]")?.getAttribute("data-goes-to");
    if (line) this.root.dispatchEvent(new CustomEvent("line-reviewed", { detail: Number(line), bubbles: true }));
  }

  /** @param {string} text */
  write(text) {
    const { editor } = this;
    const { scrollTop, selectionStart } = editor;
    partsOf(editor).text = text;
    editor.setSelectionRange(selectionStart, selectionStart);
    editor.scrollTop = scrollTop;
    editor.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {{ action?: string, item?: string, guess?: number, rules?: unknown }} answer */
  async answer(answer) {
    const before = partsOf(this.editor).text;
    const item = answer.item ?? this.shownItem;
    if (this.editor.readOnly) return;
    const { text } = await (await request("POST", "downloads/decided", { ...answer, item, text: before })).json();
    // What was typed meanwhile must not be written over.
    if (partsOf(this.editor).text !== before) return this.goTo(this.list, item);
    untell("refusal");
    this.steps = [...this.steps.slice(1 - MAX_UNDONE), { before, after: text, list: this.list, item }];
    this.write(text);
    this.form?.setAttribute("hidden", "");
    const isReopened = answer.action === "reopen" && item === this.shownItem;
    await this.goTo(isReopened && !item.startsWith("correction") ? "open" : this.list, isReopened ? item : "");
  }

  async undo() {
    const step = this.steps.at(-1);
    if (!step || step.after !== partsOf(this.editor).text || this.editor.readOnly) return;
    this.steps.pop();
    this.write(step.before);
    await this.goTo(step.list, step.item);
  }

  skip() {
    this.skipped = [...this.skipped.filter((item) => item !== this.shownItem), this.shownItem];
    return this.goTo("open", "");
  }

  /** @param {string} [rules] As JSON. With none, the form closes. */
  showForm(rules) {
    const { form } = this;
    if (!form) return;
    form.hidden = !rules;
    part("answers")?.toggleAttribute("hidden", Boolean(rules));
    if (!rules) return part("card")?.focus({ preventScroll: true });
    // Another passage may come first while this one is being written.
    this.item = this.shownItem;
    showRules(form, JSON.parse(rules));
    this.preview();
  }

  preview() {
    const turn = ++this.previews;
    setTimeout(async () => {
      const { form } = this;
      if (turn !== this.previews || !form || form.hidden) return;
      const asked = { text: partsOf(this.editor).text, item: this.shownItem, action: "rules", rules: rulesIn(form) };
      const answer = form.matches(":invalid") ? "" : await fragment("panels/review-preview", asked);
      if (turn === this.previews) part("preview")?.replaceChildren(answer);
    }, PREVIEW_DELAY);
  }

  /** Until the next passage shows, another answer would be about one that is gone. @param {Element} button @param {() => unknown} work */
  async act(button, work) {
    if (this.isAnswering) return;
    this.isAnswering = true;
    this.root.setAttribute("aria-busy", "true");
    try {
      await guarded(button, work);
    } finally {
      this.isAnswering = false;
      this.root.removeAttribute("aria-busy");
    }
  }

  /** @param {HTMLElement} button */
  pressed(button) {
    const { reviewAction, reviewList, reviewItem, reviewForm, about, guess } = button.dataset;
    if (this.isAnswering) return;
    if (reviewAction)
      this.act(button, () => this.answer({ action: reviewAction, item: about, guess: Number(guess ?? 0) }));
    else if (reviewList) this.act(button, () => this.goTo(reviewList, ""));
    else if (reviewItem) this.act(button, () => this.goTo(this.list, reviewItem));
    else if (button === part("skip")) this.act(button, () => this.skip());
    else if (button === part("undo")) this.act(button, () => this.undo());
    else if (reviewForm || button === part("cancel")) this.showForm(reviewForm);
    else if (followPress(button)) this.preview();
  }

  /** @param {KeyboardEvent} event */
  keyPressed(event) {
    const isWriting = this.form?.hidden === false;
    if (event.key === "Escape" && isWriting) return this.showForm();
    const isTyped = isWriting || /** @type {Element} */ (event.target).matches("input");
    if (isTyped || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    // On a French keyboard, the digits need Shift.
    const key = /^Digit[1-9]$/.test(event.code) ? event.code.slice(-1) : event.key.toLowerCase();
    const buttons = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll("[data-review-key]")]);
    const button = buttons.find(({ dataset }) => dataset.reviewKey === key);
    if (button) event.preventDefault();
    button?.click();
  }

  listen() {
    const { root } = this;
    const tab = /** @type {Element} */ (root.closest("[role=tabpanel]"));
    new MutationObserver(() => this.refresh()).observe(tab, { attributeFilter: ["hidden"] });
    root.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button) this.pressed(button);
    });
    root.addEventListener("keydown", (event) => this.keyPressed(event));
    root.addEventListener("change", ({ target }) => followChange(/** @type {Element} */ (target)));
    root.addEventListener("input", ({ target }) => this.form?.contains(/** @type {Node} */ (target)) && this.preview());
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      const form = /** @type {HTMLFormElement} */ (event.target);
      this.act(event.submitter ?? form, () => this.answer({ action: "rules", rules: rulesIn(form) }));
    });
    document.addEventListener("click", async ({ target }) => {
      const button = /** @type {HTMLElement | null} */ (
        /** @type {Element} */ (target).closest("[data-review-presses]")
      );
      const other = document.getElementById(button?.dataset.reviewPresses ?? "");
      other?.click();
      other?.focus();
      if (other?.getAttribute("aria-controls") === tab.id) await this.goTo("open", "");
    });
  }
}

/** @type {Review | undefined} */
let review;

// This file is loaded with every page of the gamebooks, and may run before or after the Workshop shows its text.
function follow() {
  const root = document.getElementById("review");
  const editor = /** @type {HTMLTextAreaElement | null} */ (document.getElementById("workshop-text"));
  if (!root || !editor) return;
  if (review?.root !== root) {
    review = new Review(root, editor);
    review.listen();
  }
  review.refresh();
}

document.addEventListener("book-changed", follow);
if (/** @type {HTMLTextAreaElement | null} */ (document.getElementById("workshop-text"))?.value) follow();

// Which book of the shelf is in the editor, and all that puts another text there.

import { guarded } from "/static/actions.js";
import { history, location } from "/static/host.js";
import { openPanel } from "/static/panels.js";
import { download, Refusal, request, tell } from "/static/requests.js";
import { partsOf } from "./editor-parts.js";
import { stopOffering, takeInEarlierDrafts } from "./workshop-earlier-drafts.js";
import { History } from "./workshop-history.js";
import * as notices from "./workshop-notices.js";
import { OpenBook } from "./workshop-open-book.js";
import { recall, remember } from "./workshop-shelf.js";
import { hasOwnTitle, identityOf, titleOf } from "./workshop-titles.js";
import { allUnsent, askShelf, isGone, sendAllUnsent } from "./workshop-unsent.js";

/**
 * @import { Book, Picture, Titles } from "./workshop-unsent.js"
 * @typedef {object} Desk What the page does with a book.
 * @property {(book: Book, isAnother: boolean) => void} show
 * @property {() => void} compare Another version is to be compared with.
 */

const { part } = notices;

export class Books {
  /** @type {(Book & {id: string, at: number, reason: string, isDraft?: boolean})[]} Earlier drafts that the shelf refused. */
  #left = [];
  #strandedId = "";
  #leaving = new AbortController();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {HTMLElement} root @param {Desk} desk */
  constructor(root, desk) {
    this.root = root;
    this.desk = desk;
    this.words = /** @type {Record<string, string>} */ (root.dataset);
    this.area = /** @type {HTMLTextAreaElement} */ (part("text"));
    this.starter = { name: this.words.starterName, text: this.words.starter, pictures: [] };
    this.open = new OpenBook(this.starter);
    this.history = new History(/** @type {HTMLSelectElement} */ (part("versions")));
  }

  /** The text of the version to compare with. A starter that is not on the shelf yet has none. */
  get earlierText() {
    return this.open.id ? this.history.text : "";
  }

  /** Show the book that the address names, or else the last one. Gives the line that it names, or 0. */
  async start() {
    const asked = new URLSearchParams(location.search);
    const isFound = await this.#replacing(async () => {
      const { draftId, left } = await takeInEarlierDrafts(this.starter);
      this.#left = left;
      notices.showLeftBehind(left);
      const revived = await sendAllUnsent();
      const wanted = asked.get("book") || draftId || recall("book") || "";
      const found = await this.#find(revived.get(wanted) ?? wanted, asked.has("book"));
      await this.#take(found ?? (await this.#anyBook()));
      if (revived.size) tell(this.words.revived, "done");
      else if (draftId) tell(this.words.takenIn, "done");
      this.#listen();
      return found !== undefined;
    });
    return isFound || !asked.has("book") ? Math.max(0, Number.parseInt(asked.get("line") ?? "", 10) || 0) : 0;
  }

  /**
   * Open a file as a newer draft of the book that it belongs to, or else as a new book.
   * @param {Picture} file Any file is sent as a picture is.
   * @param {boolean} isTheOpenBook
   */
  openFile(file, isTheOpenBook = false) {
    /** @param {OpenBook} open */
    const read = async ({ book }) => (await request("POST", "downloads/opened", { file, earlier: book.text })).json();
    return this.#replacing(async () => {
      const first = await read(this.open);
      const namesake = isTheOpenBook ? undefined : await this.#namesakeOf(first);
      // What the author decided in an earlier draft is carried over from that book's text.
      const second = namesake && namesake !== this.open ? await read(namesake) : first;
      // Many manuscripts have a file of the same name, so a name alone proves nothing.
      const isNamesake = namesake && (second.same_book || hasOwnTitle(second));
      const isOpen = this.open.id && (isTheOpenBook || first.same_book);
      const [answer, home] = isNamesake ? [second, namesake] : [first, isOpen ? this.open : undefined];
      const { name, text, pictures } = answer;
      if (home) await this.#rewrite(home, { name, text, ...(pictures.length ? { pictures } : {}) });
      else await this.#create({ name, text, pictures });
      tell([answer.notice, home ? this.words.newerDraft : this.words.newBook].filter(Boolean).join(" "), "done");
    });
  }

  /** @param {Picture[]} added */
  addPictures(added) {
    return this.#replacing(() => {
      const { pictures } = this.open.book;
      const replaces = added.some(({ name, data }) => pictures.some((had) => had.name === name && had.data !== data));
      const all = new Map([...pictures, ...added].map((picture) => [picture.name, picture]));
      return this.#rewrite(this.open, { pictures: [...all.values()] }, replaces);
    });
  }

  /** @returns {Record<string, () => unknown>} By selector. */
  clicks() {
    return {
      "#workshop-new": () => this.#replacing(() => this.#create(this.starter)),
      "#workshop-keep": () => this.#keep(),
      "#workshop-restore": () => this.#restore(this.history.chosen),
      "#workshop-forget": () => this.#deleteVersion(),
      "#workshop-take-other": () => this.#takeOtherText(),
      "#workshop-keep-mine": () => notices.settleClash(this.open),
      "#workshop-give-up": () => confirm(this.words.giveUp) && this.#giveUp(),
      "#workshop-rescue": () => notices.downloadAsTheyAre([this.open.book]),
      "#workshop-rescue-left": () => notices.downloadAsTheyAre(this.#left),
      "#workshop-drop-left": () =>
        confirm(this.words.giveUp) && stopOffering(this.#left).then(() => notices.showLeftBehind([])),
      "#workshop-open-stranded": () => location.assign(`${location.pathname}?book=${this.#strandedId}`),
    };
  }

  /** One at a time, and nothing can be typed meanwhile. @template T @param {() => Promise<T>} work */
  #replacing(work) {
    const done = this.#latest.then(async () => {
      this.area.readOnly = true;
      this.area.setAttribute("aria-busy", "true");
      try {
        return await work();
      } finally {
        this.area.readOnly = false;
        this.area.removeAttribute("aria-busy");
      }
    });
    this.#latest = done.catch(() => {});
    return done;
  }

  /** The book as the shelf has it, under any text that still waits to be sent. @param {string} id */
  async #find(id, isAskedFor = false) {
    if (!id) return undefined;
    const unsent = allUnsent().filter((change) => change.id === id);
    const waiting = unsent.at(-1);
    const stored = await OpenBook.fromShelf(id).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!waiting && (isAskedFor || !isGone(error))) tell(error.message);
    });
    if (!waiting) return stored ?? undefined;
    const open = stored ?? new OpenBook(this.starter);
    open.resume(waiting, this.#left.find((each) => each.id === id)?.pictures ?? open.book.pictures);
    return open;
  }

  async #anyBook() {
    const draft = this.#left.find((each) => each.isDraft);
    if (draft) return Object.assign(new OpenBook(draft), { id: draft.id });
    const titles = await this.#titles().catch(() => []);
    return (await this.#find(allUnsent().at(-1)?.id ?? titles[0]?.id ?? "")) ?? new OpenBook(this.starter);
  }

  /** @returns {Promise<Titles[]>} */
  #titles() {
    return askShelf("GET", "");
  }

  /** The book of the shelf that has the same title, or else a file of the same name. @param {Book} book */
  async #namesakeOf({ name, text }) {
    const [identity, { open }] = [identityOf(titleOf(text), name), this];
    if (open.id && identity === identityOf(titleOf(open.book.text), open.book.name)) return open;
    const other = (await this.#titles()).find((each) => identity === identityOf(each.own_title, each.name));
    return other && this.#find(other.id);
  }

  /** Refuse to put away a text that nothing but the editor has. */
  async #requireSafe() {
    await this.open.flush();
    if (this.open.isUnsent && !this.open.isHeld) throw new Refusal(part("refused").dataset.unheld);
  }

  /** @param {Book} book */
  async #create(book) {
    await this.#requireSafe();
    const open = new OpenBook(book);
    await open.put({});
    await this.#take(open);
  }

  /** @param {OpenBook} open @param {Partial<Book>} changes */
  async #rewrite(open, changes, keepsEarlier = true) {
    await this.#requireSafe();
    await open.put(changes, { keep_earlier: keepsEarlier });
    await this.#take(open);
  }

  /** @param {OpenBook} open */
  async #take(open) {
    const isAnother = open.id !== this.open.id;
    if (open !== this.open) this.open.close();
    this.#leaving.abort();
    [this.open, this.#leaving] = [open, new AbortController()];
    const options = { signal: this.#leaving.signal };
    open.addEventListener("change", () => this.#showState(), options);
    open.addEventListener("revived", () => tell(this.words.revived, "done"), options);
    this.history.show(open.summary);
    await this.history.fetchChosen();
    this.#showState();
    this.#strandedId = notices.showStranded(open);
    this.desk.show(open.book, isAnother);
  }

  #showState() {
    const { id, title, summary, book } = this.open;
    part("book-title").textContent = title;
    part("name").textContent = book.name;
    if (id) this.root.dataset.book = id;
    else delete this.root.dataset.book;
    notices.showState(this.open);
    if (this.history.show(summary)) this.#compare();
    for (const name of ["restore", "forget"]) part(name).toggleAttribute("disabled", !this.history.chosen);
    this.#showAddress();
  }

  #showAddress() {
    const { id } = this.open;
    const query = id ? `?book=${id}` : "";
    if (id && recall("book") !== id && !document.hidden) remember("book", id);
    if (location.search !== query) history.replaceState(history.state, "", location.pathname + query);
  }

  async #compare() {
    await this.history.fetchChosen();
    this.desk.compare();
  }

  #keep() {
    return this.#replacing(async () => {
      await this.open.put({}, { keep_this: true });
      tell(this.words.kept, "done");
    });
  }

  /** @param {History["chosen"]} version */
  async #restore(version) {
    if (version) await this.#replacing(async () => this.#rewrite(this.open, await this.history.whole(version)));
  }

  async #takeOtherText() {
    await this.#restore(notices.clashOf(this.open));
    notices.settleClash(this.open);
  }

  async #deleteVersion() {
    if (!this.history.chosen || !confirm(this.words.forget)) return;
    await this.history.delete(this.history.chosen);
    await this.#catchUp();
  }

  #giveUp() {
    return this.#replacing(async () => {
      this.open.close(true);
      await this.#take((await this.#find(this.open.id)) ?? (await this.#anyBook()));
    });
  }

  /** Send what waits, then follow what another tab or device did, unless something is being typed here. */
  async #catchUp(isAtShelf = false) {
    const { open } = this;
    await open.flush();
    const state = await open.check();
    if (state === "same" || open.isUnsent) return;
    if (state === "gone" && !isAtShelf) return tell(this.words.deleted);
    const { text } = open.book;
    const next = state === "gone" ? await this.#anyBook() : await OpenBook.fromShelf(open.id).catch(() => {});
    await this.#replacing(async () => {
      if (!next || open !== this.open || open.isUnsent || open.book.text !== text) return;
      const { selectionStart, scrollTop } = this.area;
      await this.#take(next);
      if (state === "gone" || next.book.text === text) return;
      this.area.setSelectionRange(selectionStart, selectionStart);
      this.area.scrollTop = scrollTop;
      tell(this.words.followed, "done");
    });
  }

  #listen() {
    const panel = /** @type {HTMLElement} */ (document.getElementById("panel"));
    this.area.addEventListener("input", () => this.open.type(partsOf(this.area).text));
    this.history.list.addEventListener("input", () => this.#compare());
    for (const type of ["focus", "online"]) addEventListener(type, () => this.#catchUp());
    addEventListener("storage", ({ key }) => key === "tablee-workshop-stored" && !document.hidden && this.#catchUp());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.open.flush() : this.#catchUp()));
    addEventListener("pagehide", () => this.open.flush());
    addEventListener("beforeunload", (event) => this.open.isUnsent && !this.open.holdTyped() && event.preventDefault());
    // Closing a panel goes back to an entry of the history that may name another book.
    addEventListener("popstate", () => this.#showAddress());
    // The shelf must list what has only just been typed.
    part("shelf").addEventListener("click", (event) => {
      if (!this.open.isUnsent) return;
      event.stopPropagation();
      guarded(part("shelf"), () => this.open.flush().then(() => openPanel("shelf")));
    });
    panel.addEventListener("morphed", () => panel.querySelector("#workshop-books") && this.#catchUp(true));
    panel.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("[data-saves-book]");
      const id = button?.getAttribute("data-saves-book");
      if (id) guarded(button, async () => download("source", (await OpenBook.fromShelf(id)).book));
    });
  }
}

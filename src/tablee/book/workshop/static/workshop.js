// The Workshop page: the editor on one side, and what the server finds in its text on the other.

import { guarded } from "/static/actions.js";
import { Refusal, download } from "/static/requests.js";
import { Books } from "./workshop-books.js";
import { Editor } from "./workshop-editor.js";
import { Results } from "./workshop-results.js";
import { base64, play } from "./workshop-trial.js";

const TYPING_DELAY = 450;
const RETRY_DELAY = 3000;
const MAX_FILE_BYTES = 20e6;
const PICTURE = /\.(png|jpe?g|gif|webp)$/i;

class Workshop {
  constructor(root) {
    Object.assign(this, { root, name: "", pictures: [], zoom: undefined });
    this.editor = new Editor(root.querySelector(".editor"));
    this.results = new Results(root, (name) => this.question(name), (...answer) => this.shown(...answer));
    this.books = new Books(root, { show: (...shown) => this.show(...shown), compare: () => this.results.outdate(["odds"]) });
  }

  part(name) {
    return document.getElementById(`workshop-${name}`);
  }

  get book() {
    return { name: this.name, text: this.editor.text, pictures: this.pictures };
  }

  get route() {
    const { route = "[]", deaths = "[]" } = this.part("route")?.dataset ?? {};
    return { route: JSON.parse(route), deaths: JSON.parse(deaths) };
  }

  get places() {
    return [...this.part("play").elements.paragraph.options];
  }

  get placeOfCaret() {
    const line = this.editor.line;
    return this.places.filter((place) => place.dataset.line <= line).sort((a, b) => b.dataset.line - a.dataset.line)[0] ?? this.places[0];
  }

  async start() {
    const started = this.books.start();
    this.listen();
    const line = await started;
    if (line) this.editor.goTo(line);
  }

  show({ name, text, pictures }, isAnother) {
    Object.assign(this, { name, pictures });
    if (isAnother) this.zoom = undefined;
    if (this.editor.text !== text) this.editor.text = text;
    if (isAnother) {
      this.editor.parts.rewind();
      this.results.forgetOdds();
    }
    this.changed();
  }

  changed() {
    this.results.outdate();
    this.root.dispatchEvent(new CustomEvent("book-changed", { detail: this.book, bubbles: true }));
  }

  async open(files, isTheOpenBook = false) {
    if (files.reduce((size, file) => size + file.size, 0) > MAX_FILE_BYTES) throw new Refusal(this.root.dataset.tooLarge);
    const read = await Promise.all(files.map(async (file) => ({ name: file.name, data: await base64(file) })));
    const file = read.find(({ name }) => !PICTURE.test(name));
    const pictures = read.filter(({ name }) => PICTURE.test(name));
    if (file) {
      await this.books.openFile(file, isTheOpenBook);
      // On a phone, what was found in the file is below the editor.
      if (this.part("summary").offsetTop > this.part("help").offsetTop) this.part("summary").scrollIntoView();
    }
    if (pictures.length) await this.books.addPictures(pictures);
  }

  question(panel) {
    const { name, text, pictures } = this.book;
    // A picture's first bytes are enough to check it.
    if (panel === "problems") return { name, text, pictures: pictures.map((each) => ({ ...each, data: each.data.slice(0, 32) })) };
    if (panel === "map") return { name, text, ...this.route };
    const hero = [...this.part("hero").elements].filter((field) => field.validity.valid).map((field) => [field.name, Number(field.value)]);
    return { name, text, ...(panel === "odds" ? { ...Object.fromEntries(hero), earlier: this.books.earlierText } : {}) };
  }

  shown(name, host, scrolled) {
    if (name === "problems") this.editor.mark([...host.querySelectorAll("[data-severity]")].map(({ dataset }) => [dataset.goesTo, dataset.severity]));
    if (name === "problems") this.retryAfterACut(host);
    if (name === "odds") this.results.outdate(["map"]);
    if (name !== "map") return;
    const isFirst = this.zoom === undefined || !scrolled;
    this.scaleMap(1);
    if (isFirst) this.centre(this.places[0]?.dataset.key);
    else host.querySelector(".map-view")?.scrollTo(scrolled);
  }

  /** @param {HTMLElement} host */
  retryAfterACut(host) {
    clearTimeout(this.retry);
    if (host.querySelector(".failure.unreachable")) this.retry = setTimeout(() => this.changed(), RETRY_DELAY);
  }

  /** A refusal that quotes one of the book's errors leads to their list. @param {Promise<unknown>} work */
  showingErrors(work) {
    return work.catch((error) => {
      const listed = [...this.root.querySelectorAll("[data-severity=error]")];
      if (!(error instanceof Refusal && listed.some(({ dataset }) => error.message.includes(`:${dataset.goesTo}: `)))) throw error;
      this.part("tabs-tab-problems").click();
      this.part("tabs-tab-problems").focus();
      throw new Refusal(this.root.dataset.mendFirst);
    });
  }

  scaleMap(factor) {
    const map = this.root.querySelector(".map-view svg");
    if (!map) return;
    const [view, { width, height }] = [map.parentElement, map.viewBox.baseVal];
    const before = this.zoom ?? Math.min(1, Math.max(0.8, view.clientWidth / width));
    this.zoom = Math.min(2, Math.max(0.08, before * factor));
    const [x, y] = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2];
    map.setAttribute("width", width * this.zoom);
    map.setAttribute("height", height * this.zoom);
    view.scrollTo((x * this.zoom) / before - view.clientWidth / 2, (y * this.zoom) / before - view.clientHeight / 2);
  }

  centre(key) {
    const box = document.getElementById(`map-${key}`);
    if (!box) return;
    const view = box.closest(".map-view");
    const [inner, outer] = [box.getBoundingClientRect(), view.getBoundingClientRect()];
    view.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 3);
    view.querySelector(".sought")?.classList.remove("sought");
    box.classList.add("sought");
  }

  goToParagraph(key) {
    const place = this.places.find((option) => option.dataset.key === key);
    if (!place) return;
    place.selected = true;
    this.editor.goTo(Number(place.dataset.line));
  }

  clicks() {
    return {
      "[data-goes-to]": ({ dataset }) => this.editor.goTo(Number(dataset.goesTo)),
      "[data-paragraph]": ({ dataset }) => this.goToParagraph(dataset.paragraph),
      ".map-view .paragraph": ({ id }) => this.goToParagraph(id.slice("map-".length)),
      ".map-view .signpost": (sign) => this.centre(sign.getAttribute("href").slice("#map-".length)),
      "[data-zoom]": ({ dataset }) => this.scaleMap(Number(dataset.zoom)),
      "#workshop-locate": () => this.centre(this.placeOfCaret?.dataset.key),
      "#workshop-tabs-tab-play": () => this.placeOfCaret && (this.placeOfCaret.selected = true),
      "[data-longer]": ({ dataset }) => this.results.outdate([dataset.longer], { seconds: Number(dataset.seconds) }),
      "[data-hero]": ({ dataset }) => this.chooseHero(dataset.hero.split("/")),
      "[data-take]": ({ dataset }) =>
        this.showingErrors(download(dataset.take, { ...this.book, ...this.route, format: dataset.format, seed: Number(this.part("seed").value), shuffle: this.part("shuffle").checked })),
      "#workshop-convert": () => this.open([new File([this.editor.text], this.name)], true),
      ...this.books.clicks(),
    };
  }

  chooseHero(totals) {
    [...this.part("hero").elements].forEach((field, place) => (field.value = totals[place]));
    this.part("hero").scrollIntoView({ block: "nearest" });
    this.results.outdate(["odds"]);
  }

  listen() {
    const { root } = this;
    let typing;
    const later = (work) => {
      clearTimeout(typing);
      typing = setTimeout(work, TYPING_DELAY);
    };
    this.editor.area.addEventListener("input", () => later(() => this.changed()));
    root.addEventListener("line-reviewed", ({ detail }) => this.editor.reveal(detail));
    root.addEventListener("click", (event) => {
      for (const [selector, handle] of Object.entries(this.clicks())) {
        const element = event.target.closest(selector);
        if (!element) continue;
        event.preventDefault();
        return guarded(element, () => handle(element));
      }
    });
    new MutationObserver(() => this.results.carryOn()).observe(root, { subtree: true, attributeFilter: ["hidden"] });
    this.part("hero").addEventListener("input", () => this.results.outdate(["odds"]));
    this.part("open").addEventListener("change", ({ target }) =>
      guarded(this.part("open"), () => this.open([...target.files]).finally(() => (target.value = ""))),
    );
    this.part("play").addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      guarded(event.submitter ?? event.target, () => this.showingErrors(play(event.target, this.book)));
    });
    for (const type of ["dragover", "drop"]) {
      document.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") guarded(this.part("open"), () => this.open([...event.dataTransfer.files]));
      });
    }
  }
}

// This file is loaded with every page of the gamebooks, and the Workshop's own may arrive late.
function begin() {
  const root = document.getElementById("workshop");
  if (!root) return;
  document.removeEventListener("morphed", begin);
  new Workshop(root).start();
}

document.addEventListener("morphed", begin);
begin();

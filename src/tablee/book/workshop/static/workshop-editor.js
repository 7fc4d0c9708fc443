// A plain text area over a copy of its lines, which gives it line numbers and marks even where lines wrap.

const MAX_MIRRORED_LINES = 20000;

export class Editor {
  constructor(root) {
    this.area = root.querySelector("textarea");
    this.mirror = root.querySelector(".lines");
    this.lines = [];
    this.area.addEventListener("scroll", () => (this.mirror.scrollTop = this.area.scrollTop));
    this.area.addEventListener("input", () => this.reflect());
    // A scroll bar takes room on some systems, and none on others.
    new ResizeObserver(() => (this.mirror.style.right = `${this.area.offsetWidth - this.area.clientWidth}px`)).observe(this.area);
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTop = 0;
    this.reflect();
  }

  get line() {
    return this.text.slice(0, this.area.selectionStart).split("\n").length;
  }

  reflect() {
    const [before, after] = [this.lines, this.text.split("\n", MAX_MIRRORED_LINES)];
    const shortest = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shortest && before[head] === after[head]) head++;
    while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const rows = [...this.mirror.children];
    for (const row of rows.slice(head, before.length - tail)) row.remove();
    const fresh = document.createDocumentFragment();
    for (const text of after.slice(head, after.length - tail)) {
      const row = fresh.appendChild(document.createElement("div"));
      row.textContent = text || " ";
      row.classList.toggle("opens", /^\s*##(?!#)/.test(text));
    }
    this.mirror.insertBefore(fresh, rows[before.length - tail] ?? null);
    this.mirror.scrollTop = this.area.scrollTop;
    this.lines = after;
  }

  mark(problems) {
    for (const row of this.mirror.querySelectorAll("[data-mark]")) delete row.dataset.mark;
    for (const [line, severity] of problems.reverse()) this.mirror.children[line - 1]?.setAttribute("data-mark", severity);
  }

  goTo(line) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.area.setSelectionRange(start, start);
    this.area.focus({ preventScroll: true });
    this.area.scrollIntoView({ block: "nearest" });
    const row = this.mirror.children[line - 1];
    this.area.scrollTop = (row?.offsetTop ?? (this.area.scrollHeight * line) / lines.length) - this.area.clientHeight / 3;
    this.mirror.querySelector(".sought")?.classList.remove("sought");
    row?.classList.add("sought");
  }
}

// A plain text area over a copy of its lines, which gives it colours, line numbers and marks even where lines wrap.

import { Completion } from "./editor-completion.js";
import { Mirror } from "./editor-mirror.js";
import { Outline } from "./editor-outline.js";
import { partsOf } from "./editor-parts.js";

export class Editor {
  constructor(root) {
    this.area = root.querySelector("textarea");
    this.parts = partsOf(this.area);
    this.parts.addEventListener("turn", () => this.reflect());
    this.mirror = new Mirror(root.querySelector(".editor-mirror"), this.area);
    this.area.addEventListener("input", () => this.reflect());
    this.outline = new Outline(root.parentElement, this.mirror, this);
    this.completion = new Completion(root.parentElement, this.mirror, this);
    this.reflect();
  }

  get text() {
    return this.parts.text;
  }

  set text(text) {
    this.parts.text = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTop = 0;
    this.completion.close();
    this.reflect();
  }

  get line() {
    let [line, left] = [this.parts.linesAbove.length, this.area.selectionStart];
    while (left >= 0 && line < this.mirror.lines.length) left -= this.mirror.lines[line++].length + 1;
    return line;
  }

  reflect() {
    this.mirror.reflect(this.parts);
    this.outline.update();
  }

  mark(problems) {
    this.mirror.problems = problems.map(([line, severity]) => [Number(line), severity]);
    this.mirror.repaint();
    this.outline.update();
  }

  goTo(line) {
    this.reveal(line);
    this.area.focus({ preventScroll: true });
    this.area.scrollIntoView({ block: "nearest" });
  }

  reveal(line) {
    this.parts.reach(line);
    const lines = this.text.split("\n");
    const start = lines.slice(this.parts.linesAbove.length, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.area.setSelectionRange(start, start);
    this.area.scrollTop = this.mirror.topOf(line) - this.area.clientHeight / 3;
    this.mirror.sought = line;
    this.mirror.repaint();
    this.outline.update();
  }
}

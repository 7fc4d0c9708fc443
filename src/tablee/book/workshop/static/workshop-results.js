// Asking the server about the text. Only the latest text is ever asked about.

import { restoreDraft } from "/static/drafts.js";
import { morph } from "/static/morph.js";
import { Refusal, Unreachable, request } from "/static/requests.js";
import { ODDS_PANELS, OddsWork } from "./workshop-odds.js";

const LANES = [["problems", "map"]];
const ONLY_WHEN_SEEN = ["map"];

export class Results {
  constructor(root, question, shown) {
    Object.assign(this, { root, question, shown, stale: new Map(), busy: new Set() });
    this.odds = new OddsWork(root, this.stale, (name) => this.ask(name));
  }

  host(name) {
    return this.root.querySelector(`[data-shows=${name}]`);
  }

  outdate(names = [...LANES.flat(), ...ODDS_PANELS], extra = {}) {
    for (const name of names.includes("odds") ? [...names, "advice"] : names) {
      this.stale.set(name, names.includes(name) ? extra : {});
      this.host(name).setAttribute("aria-busy", "true");
      for (const part of name === "odds" ? this.root.querySelectorAll("[data-from=odds], [data-from=changes]") : []) part.setAttribute("aria-busy", "true");
    }
    this.carryOn();
  }

  forgetOdds() {
    for (const part of [...ODDS_PANELS.map((name) => this.host(name)), this.root.querySelector("[data-from=odds]")]) part.replaceChildren();
  }

  carryOn() {
    for (const lane of LANES.filter((each) => !this.busy.has(each))) {
      const name = lane.find((each) => this.stale.has(each) && !(ONLY_WHEN_SEEN.includes(each) && this.host(each).closest("[hidden]")));
      if (!name) continue;
      this.busy.add(lane);
      this.ask(name).finally(() => {
        this.busy.delete(lane);
        this.carryOn();
      });
    }
    this.odds.carryOn();
  }

  async ask(name) {
    const [host, extra] = [this.host(name), this.stale.get(name)];
    this.stale.delete(name);
    const answer = document.createElement("template");
    try {
      answer.innerHTML = await (await request("POST", `panels/${name}`, { ...this.question(name), ...this.odds.question(name, extra) })).text();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const className = `notice bad failure${error instanceof Unreachable ? " unreachable" : ""}`;
      answer.content.append(Object.assign(document.createElement("p"), { className, textContent: error.message }));
    }
    const sequel = this.odds.takeNotes(name, extra, answer.content);
    if ((this.stale.has(name) && name !== "problems") || this.odds.isOvertaken(name, extra)) return;
    const place = host.querySelector(".map-view");
    const [left, top] = [place?.scrollLeft, place?.scrollTop];
    const failed = answer.content.querySelector(".failure");
    for (const target of failed ? this.root.querySelectorAll(`[data-from=${name}]`) : []) target.replaceChildren();
    for (const part of answer.content.querySelectorAll("template[data-to]")) {
      fill(this.root.querySelector(`[data-from=${part.dataset.to}]`), part.content);
      part.remove();
    }
    // The odds come again and again, under the eyes of an author who may have opened a fold.
    if (ODDS_PANELS.includes(name)) morph(host, answer.innerHTML);
    else host.replaceChildren(answer.content);
    if (!this.stale.has(name)) host.removeAttribute("aria-busy");
    if (sequel) this.stale.set(name, sequel);
    this.shown(name, host, place && { left, top });
  }
}

// What the author had chosen in a form stays chosen.
function fill(target, content) {
  const identity = (field) => field.dataset.score ?? field.value;
  const changed = [...target.querySelectorAll("input")].filter((field) => field.checked || field.value !== field.defaultValue);
  const [typed, chosen] = [new Map(changed.map((field) => [identity(field), field.value])), target.value];
  const isFirst = !target.childElementCount;
  target.replaceChildren(content);
  target.removeAttribute("aria-busy");
  if ([...(target.options ?? [])].some((option) => option.value === chosen)) target.value = chosen;
  for (const field of target.querySelectorAll("input")) {
    if (typed.has(identity(field))) Object.assign(field, { value: typed.get(identity(field)), checked: field.type === "checkbox" });
  }
  if (isFirst && target.closest("form")) restoreDraft(target.closest("form"));
}

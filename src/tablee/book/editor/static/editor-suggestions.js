// What may be written at the caret, given the start of its line. In prose, that is nothing but a link or a condition.

import { FAMILIES, TAGS_ON, TAGS_WITH_VALUE } from "./editor-keywords.js";
import { isComment, RULE } from "./editor-syntax.js";
import { meaningOf, opening, plain, spelled } from "./editor-words.js";

/** @typedef {{name: string, words?: string, ending?: string}} Suggestion `ending` is written after the name. */
/**
 * @typedef {object} Known Each list is made only if it is wanted.
 * @property {() => string} language
 * @property {() => Suggestion[]} paragraphs
 * @property {() => Suggestion[]} flags Items and code words.
 * @property {() => Suggestion[]} counters
 * @property {() => Suggestion[]} characters
 */
/** @typedef {[typed: string, pool: Suggestion[]]} Place */

const MAX_TYPED_LENGTH = 120;
const FLAG_VERBS = ["take", "drop", "note", "forget"];
const ALONE = ["win", "die", "eat", "as_one", "together", "no_luck", "with_luck", "no_bonus", "no_damage", "lasting"];
// In `gold +2 x stake`. A lone `d` opens dice.
const FACTOR = /\s[+-]\s?(?:\d+\s?[x×*]\s?)?(?!d\d*$)(\p{L}.*)$/u;
const BEFORE_A_COLON = ["flee", "each_round"];
/** @type {Place} */
const NOTHING = ["", []];

/**
 * @param {string} before The line, up to the caret.
 * @param {import("./editor-syntax.js").Kind} kind
 * @param {Known} known
 * @returns {{typed: string, options: Suggestion[]}} An option takes the place of `typed`, which ends at the caret.
 */
export function suggest(before, kind, known) {
  const [whole, pool] = placeOf(before, kind, known);
  const segment = whole.trimStart();
  // A name may have spaces and follow other words, so the longest ending that begins a name counts.
  const starts = [0, ...[...segment.matchAll(/\s(?=\S)/g)].map(({ index }) => index + 1)];
  for (const start of starts.filter((each) => segment.length - each <= MAX_TYPED_LENGTH)) {
    const [typed, sought] = [segment.slice(start), plain(segment.slice(start))];
    const options = pool.filter(({ name }) => plain(name).startsWith(sought));
    const isWhole = options.some(({ name }) => plain(name) === sought);
    if (options.length) return { typed, options: isWhole ? [] : options };
  }
  return { typed: "", options: [] };
}

/** @param {string} before @param {import("./editor-syntax.js").Kind} kind @param {Known} known @returns {Place} */
function placeOf(before, kind, known) {
  if (isComment(kind) || kind === "verbatim" || before.includes("<!--")) return NOTHING;
  if (kind === "setting") return inSetting(before, known);
  const brace = before.lastIndexOf("{");
  if (brace > before.lastIndexOf("}")) return inTag(before.slice(brace + 1), kind, known);
  const link = /\] ?\(#([^()]*)$/.exec(before);
  if (link) {
    const anchor = (/** @type {string} */ name) => name.replace(/[()>]/g, "").replace(/\s+/g, "-");
    return [link[1], known.paragraphs().map(({ name, words }) => ({ name: anchor(name), words, ending: ")" }))];
  }
  return kind === "rule" && brace < 0 && RULE.test(before) ? inRule(before.replace(RULE, ""), known) : NOTHING;
}

/**
 * @param {string} family
 * @param {Known} known
 * @param {string | ((meaning: string) => string)} ending
 * @param {string[]} meanings
 */
function keywords(family, known, ending = "", meanings = Object.keys(FAMILIES[family])) {
  const language = known.language();
  return meanings.map((meaning) => ({
    name: spelled(family, meaning, language),
    ending: typeof ending === "string" ? ending : ending(meaning),
  }));
}

/** @param {Known} known */
const scores = (known, ending = "") => {
  const all = [...keywords("scores", known), ...known.counters()];
  return [...new Map(all.map(({ name }) => [plain(name), { name, ending }])).values()];
};

/** @param {Known} known */
const targets = (known) => [...known.paragraphs(), ...keywords("small words", known, "", ["carry_on"])];

/** @param {Known} known */
const anyItem = (known) => keywords("small words", known, "", ["any_item"]);

/** @param {string} text */
const lastClause = (text) => text.split(/[,;:(]/).at(-1) ?? "";

/** @param {string} before @param {Known} known @returns {Place} */
function inSetting(before, known) {
  const [key, value] = before.split(":");
  if (value === undefined) return key.trim() ? [key, keywords("front matter", known, ": ")] : NOTHING;
  const family = { rules: "rule sets", potions: "potions" }[meaningOf(key, "front matter")];
  return family ? [lastClause(value), keywords(family, known)] : NOTHING;
}

/** @param {string} tag @param {string} kind @param {Known} known @returns {Place} */
function inTag(tag, kind, known) {
  const colon = tag.indexOf(":");
  if (colon < 0) {
    const ending = (/** @type {string} */ meaning) => (TAGS_WITH_VALUE.includes(meaning) ? ": " : "}");
    return kind === "prose" && !tag ? NOTHING : [tag, keywords("tags", known, ending, TAGS_ON[kind])];
  }
  const [meaning, value] = [meaningOf(tag.slice(0, colon), "tags"), tag.slice(colon + 1)];
  if (meaning === "when" || meaning === "unless") return inCondition(value, known);
  if (meaning === "then") return inPick(value, known) ?? inEffects(value, known, false, anyItem(known));
  if (meaning === "spell") return [value, keywords("spells", known, "}")];
  if (meaning !== "cost") return NOTHING;
  const amount = /^\s*\d+\s+(.*)/.exec(lastClause(value));
  if (amount) return [amount[1], scores(known)];
  return inPick(value, known) ?? [lastClause(value), [...known.flags(), ...(kind === "choice" ? anyItem(known) : [])]];
}

/** What follows `any item` in a tag, if it is there. @param {string} value @param {Known} known @returns {Place | undefined} */
function inPick(value, known) {
  const words = FAMILIES["small words"].any_item.find((each) => plain(value).includes(`${each} `));
  if (!words) return undefined;
  const rest = value.slice(plain(value).indexOf(words) + words.length);
  const { meaning, end } = opening(rest, "small words");
  if (meaning === "but" && rest[end] === " ") return [lastClause(rest.slice(end)), known.flags()];
  return [rest, keywords("small words", known, " ", ["but"])];
}

/** @param {string} condition @param {Known} known @returns {Place} */
function inCondition(condition, known) {
  const words =
    condition
      .split(/[(),<>=]/)
      .at(-1)
      ?.split(" ") ?? [];
  // The last word is still being typed.
  const joints = words.slice(0, -1).map((word) => meaningOf(word, "connectives"));
  const last = joints.map(Boolean).lastIndexOf(true);
  const typed = words.slice(last + 1).join(" ");
  if (joints[last] === "visited") return [typed, known.paragraphs()];
  if (/[<>=]\s*$/.test(condition)) return NOTHING;
  return [
    typed,
    [...known.flags(), ...scores(known, " "), ...keywords("connectives", known, " ", ["negation", "visited"])],
  ];
}

/** @param {string} text @param {Known} known @param {Suggestion[]} alsoDropped @returns {Place} */
function inEffects(text, known, hasVerb = false, alsoDropped = []) {
  const clause = lastClause(text);
  const { meaning, end } = opening(clause, "rules");
  const factor = FACTOR.exec(clause);
  if (factor) return [factor[1], [...known.counters(), ...keywords("tags", known, "", ["stake"])]];
  if (clause[end] === " " && meaning === "drop") return [clause.slice(end), [...known.flags(), ...alsoDropped]];
  if (clause[end] === " " && FLAG_VERBS.includes(meaning)) return [clause.slice(end), known.flags()];
  if (clause[end] === " " && meaning === "restore") return [clause.slice(end), scores(known)];
  // In `take key, rope`, the verb carries over.
  const carries = hasVerb || text.split(",").some((each) => FLAG_VERBS.includes(opening(each, "rules").meaning));
  const verbs = keywords("rules", known, " ", [...FLAG_VERBS, "restore"]);
  return [clause, [...(carries ? known.flags() : []), ...scores(known, " "), ...verbs]];
}

/** @param {string} rule @param {Known} known @returns {Place} */
function inRule(rule, known) {
  const ending = (/** @type {string} */ meaning) =>
    ALONE.includes(meaning) ? "" : BEFORE_A_COLON.includes(meaning) ? ": " : " ";
  const openers = [
    ...keywords("rules", known, ending),
    ...scores(known, " "),
    ...keywords("fight rules", known, ending),
  ];
  const { meaning, end } = opening(rule, "rules", "fight rules");
  const rest = rule.slice(end);
  const isOpening = openers.some(({ name }) => plain(name).startsWith(plain(rule.trimStart())));
  if (meaning && rest && (!isOpening || rest === " ")) return afterKeyword(meaning, rest, rule, known);
  if (isOpening) return rule ? [rule, openers] : NOTHING;
  return rule.includes(",") || FACTOR.test(rule) ? inEffects(rule, known) : NOTHING;
}

/** @param {string} meaning @param {string} rest @param {string} rule @param {Known} known @returns {Place} */
function afterKeyword(meaning, rest, rule, known) {
  const [hasColon, clause] = [rest.includes(":"), lastClause(rest)];
  const bracket = rest.lastIndexOf("(");
  const isThrow = meaning === "test" || meaning === "roll";
  if (isThrow && bracket > rest.lastIndexOf(")")) return inEffects(rest.slice(bracket + 1), known);
  switch (meaning) {
    case "go":
      return [rest, known.paragraphs()];
    case "fight":
    case "fought_by":
      return [rest, known.characters()];
    case "flee":
      return [clause, targets(known)];
    case "test":
      return [clause, hasColon ? targets(known) : scores(known, ": ")];
    case "roll":
      return hasColon ? inRow(clause, known) : inDice(rest, known);
    case "on":
      return [clause, hasColon ? targets(known) : keywords("fight events", known)];
    case "spell":
      return hasColon ? inSpell(clause, known) : [rest, keywords("spells", known)];
    case "bonus":
      return [
        rest,
        keywords("fight rules", known, " ", ["attack", "foe_attack", "fight_skill", "damage", "foe_damage"]),
      ];
    case "eat":
    case "each_round":
    case "potion":
      return hasColon ? inEffects(clause, known) : NOTHING;
    case "buy":
    case "offer":
      return hasColon ? inTag(`cost:${clause}`, "rule", known) : inEffects(rest, known, true);
  }
  return meaning === "restore" || FLAG_VERBS.includes(meaning) ? inEffects(rule, known) : NOTHING;
}

/** @param {string} dice @param {Known} known @returns {Place} */
function inDice(dice, known) {
  const after = dice.replace(/^\s*\S+/, "");
  const { meaning, end } = opening(after, "small words");
  if (meaning === "against" && after[end] === " ") return [after.slice(end), scores(known, ": ")];
  return after.trim() ? [after, keywords("small words", known, " ", ["against"])] : NOTHING;
}

/** A row's results come before its paragraph. @param {string} row @param {Known} known @returns {Place} */
function inRow(row, known) {
  const { meaning, end } = opening(row, "small words");
  const results = /^\s*\d+(?: ?[-–] ?\d+|\+)?\s/.exec(row.slice(end))?.[0] ?? "";
  if (results || (meaning && row[end] === " ")) return [row.slice(end + results.length), targets(known)];
  const words = ["below", "equal", "above", "at_most", "at_least", "otherwise"];
  return row.trim() ? [row, keywords("small words", known, " ", words)] : NOTHING;
}

/** @param {string} clause @param {Known} known @returns {Place} */
function inSpell(clause, known) {
  const { meaning, end } = opening(clause, "rules");
  if (meaning === "go" && clause[end] === " ") return [clause.slice(end), known.paragraphs()];
  const modifiers = keywords("fight rules", known, " ", ["attack", "foe_attack", "damage", "foe_damage"]);
  return [
    clause,
    [...keywords("fight events", known, " ", ["foe_stamina"]), ...modifiers, ...keywords("rules", known, " ", ["go"])],
  ];
}

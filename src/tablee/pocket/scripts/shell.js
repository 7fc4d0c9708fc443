// The pocket edition's one document: which page shows, and what follows once Python has started.

import { currentAddress, parsed, tableOf } from "./addresses.js";
import { ask, lull, python } from "./answering.js";
import { prepare } from "./display.js";
import { abandonHeavyWork } from "./helpers.js";
import { install, keepForOffline, noteOffer } from "./installing.js";
import { acceptWarning } from "./notices.js";
import { recall, remember, spoken } from "./preferences.js";
import { earlyPage, rememberPage } from "./remembered.js";
import { records, saves } from "./saves.js";

/** @import { Visit } from "./page-host.js" */

const SLOW_AFTER = 300;
const QUIET_AFTER = 1000;

/** @type {Visit | undefined} */
let visit;
let leaving = new AbortController();
let openings = 0;
let isStarted = false;

/** @param {string} address @param {boolean} replacing */
function go(address, replacing) {
  history[replacing ? "replaceState" : "pushState"](null, "", `?${address}`);
  open();
}

/** Show the page of the present address. */
async function open(mayBeEarly = true) {
  const [address, opening] = [currentAddress(), ++openings];
  const isWanted = () => opening === openings;
  if (history.state) history.replaceState(null, ""); // it was a panel's, long closed
  remember("address", parsed(address).pathname);
  const early = mayBeEarly ? await earlyPage(address) : undefined;
  if (early && (early.isCurrent || !isStarted)) await show(address, early.content, isWanted);
  if (early?.isCurrent) return;
  const wait = () => show(address, { html: spoken().waiting, regions: {} }, () => isWanted() && !hasAnswer);
  let hasAnswer = false;
  if (!early && !isStarted) setTimeout(wait, visit ? SLOW_AFTER : 0);
  const shownEarly = early && visit?.content === early.content ? visit : undefined;
  const reply = await ask({ method: "GET", address });
  const isPage = String(reply.body).startsWith("<");
  // A tap on the early page is on its way to its own answer.
  if (!isWanted() || shownEarly?.hasAsked || !(isPage || reply.headers.location)) return;
  hasAnswer = true;
  if (reply.headers.location) return go(reply.headers.location, true);
  const content = { html: String(reply.body), regions: {} };
  if (reply.status === 200) rememberPage(address, content, reply.records);
  await show(address, content, isWanted);
}

/** @param {string} address @param {Visit["content"]} content @param {() => boolean} isWanted */
async function show(address, content, isWanted) {
  const left = new AbortController();
  const next = { address, content, left: left.signal, hasAsked: false, isWanted, go, reload: () => open(false) };
  const write = await prepare(next);
  if (!isWanted()) return;
  dispatchEvent(new Event("pagehide"));
  // What the last page still has to do on hearing this must not land in the next.
  await new Promise((resolve) => setTimeout(resolve));
  if (!isWanted()) return;
  leaving.abort();
  abandonHeavyWork();
  [visit, leaving] = [next, left];
  write();
  listen();
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target)
    location.replace(location.href); // only this makes it the `:target`
  else scrollTo(0, 0);
  inTheQuiet();
}

/** Each page starts with no listener. These are added before its own. */
function listen() {
  addEventListener("popstate", (event) => {
    if (visit && parsed(currentAddress()).pathname === parsed(visit.address).pathname) return;
    event.stopImmediatePropagation();
    open();
  });
  addEventListener("beforeinstallprompt", noteOffer);
  addEventListener("online", inTheQuiet);
  addEventListener("click", follow);
  keepUntilScriptsRun();
}

/** A page shows a moment before its scripts listen. A tap or a keystroke made then is given to them afterwards. */
function keepUntilScriptsRun() {
  const running = new AbortController();
  const options = { capture: true, signal: running.signal };
  /** @type {HTMLElement | undefined} */
  let tapped;
  /** @type {EventTarget | null} */
  let typedIn = null;
  /** @param {MouseEvent} event */
  const keepTap = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tapped ??= button;
  };
  /** @param {Event} event */
  const keepTyping = (event) => {
    typedIn = event.target;
  };
  addEventListener("click", keepTap, options);
  addEventListener("input", keepTyping, options);
  addEventListener("DOMContentLoaded", () => {
    running.abort();
    typedIn?.dispatchEvent(new Event("input", { bubbles: true }));
    tapped?.click();
  });
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  export: () => download(`/api/v1/tables/${document.body.dataset.table}/export`),
  install,
  reload: () => location.reload(),
  warned: acceptWarning,
};

/** @param {MouseEvent} event */
function follow(event) {
  const target = /** @type {Element} */ (event.target);
  BUTTONS[target.closest("[data-pocket]")?.getAttribute("data-pocket") ?? ""]?.();
  const link = target.closest("a[href^='?/']");
  const address = link?.getAttribute("href")?.slice(1);
  if (!link || !address || event.defaultPrevented) return;
  const isForAnotherTab = link.getAttribute("target") === "_blank" || event.ctrlKey || event.metaKey || event.shiftKey;
  if (isForAnotherTab && !link.hasAttribute("download")) return;
  event.preventDefault();
  if (link.hasAttribute("download")) download(address);
  // The rules and the odds open here too: another tab would start another Python, and leave an installed app.
  else go(address, history.state?.panel === true);
}

/** @param {string} address */
async function download(address) {
  const { status, headers, body } = await ask({ method: "GET", address });
  if (status !== 200) return alert(JSON.parse(String(body)).reasons[0].message);
  const link = document.createElement("a");
  link.download = decodeURIComponent(headers["content-disposition"].split("''")[1]);
  link.href = URL.createObjectURL(new Blob([body], { type: headers["content-type"] }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

let hasNumpy = false;

/** What no first choice needs. Whatever fails is tried again at the next page. */
async function inTheQuiet() {
  try {
    await python.ready;
    await lull(QUIET_AFTER);
    await python.takeNumpy(true);
    if (!hasNumpy) saves.dispatchEvent(new Event("numpy"));
    hasNumpy = true;
    await Promise.all([keepForOffline(), python.keepCompiled()]);
  } catch (error) {
    console.info(error);
  }
}

/** At the bare address: the game that was left off, if it is still there. */
async function firstAddress() {
  const last = recall("address");
  return tableOf(last) in (await records()) ? last : tableeEdition.firstAddress;
}

python.ready.then(
  () => {
    isStarted = true;
  },
  () => {},
);
if (!currentAddress()) history.replaceState(null, "", `?${await firstAddress()}`);
open();

// What `host.js` gives a page in place of the browser's own: its requests go to Python, and its links to the shell.

import { currentAddress, localised, parsed, tableOf } from "./addresses.js";
import { ask } from "./answering.js";
import { remember } from "./preferences.js";
import { socketFor } from "./socket.js";

/**
 * One page, from when it shows until the next one does.
 * @typedef {object} Visit
 * @property {string} address
 * @property {import("./remembered.js").Content} content
 * @property {AbortSignal} left
 * @property {boolean} hasAsked Whether it has sent a request.
 * @property {() => boolean} isWanted False once another page is on its way.
 * @property {(address: string, replacing: boolean) => void} go
 * @property {() => void} reload
 */

/** @param {Visit} visit */
export function hostFor(visit) {
  /** A page that has gone hears nothing more. @param {import("./python.js").Asked} asked */
  async function send(asked) {
    visit.hasAsked = true;
    const { status, headers, body } = await ask(asked);
    const isPanel = status === 200 && asked.address.includes("/panels/");
    const shown = isPanel ? await localised(String(body), tableOf(asked.address)) : body;
    if (visit.left.aborted) await new Promise(() => {});
    return new Response(status === 204 ? null : shown, { status, headers });
  }

  return {
    /** @param {string} address @param {{method: string, body?: string}} options */
    fetch: (address, { method, body }) => send({ method, address, body: body ?? "" }),
    history: historyOf(visit),
    location: locationOf(visit),
    remember,
    /** @param {(...given: unknown[]) => void} work @param {number} delay @param {unknown[]} given */
    setTimeout: (work, delay, ...given) => setTimeout(() => visit.left.aborted || work(...given), delay),
    /** @param {() => void} work @param {number} delay */
    setInterval(work, delay) {
      const timer = setInterval(work, delay);
      visit.left.addEventListener("abort", () => clearInterval(timer));
      return timer;
    },
    WebSocket: socketFor(visit),
    XMLHttpRequest: uploadThrough(send),
  };
}

/** @param {Visit} visit */
const locationOf = (visit) => ({
  origin: parsed("").origin,
  pathname: parsed(visit.address).pathname,
  get search() {
    return parsed(currentAddress()).search;
  },
  get hash() {
    return location.hash;
  },
  assign: (/** @type {string} */ address) => visit.go(address, false),
  replace: (/** @type {string} */ address) => visit.go(address, true),
  reload: visit.reload,
});

/** The address changes before the next page shows, and is no longer this page's to write. @param {Visit} visit */
const historyOf = (visit) => ({
  get state() {
    return history.state;
  },
  back: () => history.back(),
  pushState: (/** @type {unknown} */ state) => visit.isWanted() && history.pushState(state, ""),
  /** @param {unknown} state @param {string} _title @param {string} address */
  replaceState(state, _title, address) {
    const { pathname, search } = new URL(address, parsed(currentAddress()));
    if (visit.isWanted()) history.replaceState(state, "", `?${pathname}${search}`);
  },
});

/** As much of `XMLHttpRequest` as an import uses. @param {(asked: import("./python.js").Asked) => Promise<Response>} send */
const uploadThrough = (send) =>
  class extends EventTarget {
    upload = new EventTarget();
    status = 0;
    /** @type {unknown} */
    response;
    #address = "";
    #isCancelled = false;

    /** @param {string} _method @param {string} address */
    open(_method, address) {
      this.#address = address;
    }

    setRequestHeader() {}

    /** @param {File} file */
    async send(file) {
      this.upload.dispatchEvent(new Event("load"));
      const body = new Uint8Array(await file.arrayBuffer());
      const response = await send({ method: "POST", address: this.#address, body });
      const answer = await response.json();
      if (!this.#isCancelled) {
        Object.assign(this, { status: response.status, response: answer });
        this.dispatchEvent(new Event("loadend"));
      } else if (response.ok) {
        // Python cannot be interrupted, so a cancelled import is undone.
        await send({ method: "DELETE", address: `/api/v1/tables/${answer.table}` });
      }
    }

    abort() {
      this.#isCancelled = true;
      for (const type of ["abort", "loadend"]) this.dispatchEvent(new Event(type));
    }
  };

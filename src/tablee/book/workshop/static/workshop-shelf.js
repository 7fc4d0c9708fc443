// What the browser keeps of the author's work. The text is written at once; the bulky rest goes to IndexedDB.

const PREFIX = "tablee-workshop-";
const MAX_VERSIONS = 20;
let database;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("tablee-workshop", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("shelf");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
  const transaction = (await database).transaction("shelf", mode);
  const request = work(transaction.objectStore("shelf"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onerror = transaction.onabort = reject;
  });
}

export const fetchStored = (name) => transact("readonly", (shelf) => shelf.get(name)).catch(() => undefined);
export const store = (name, value) => transact("readwrite", (shelf) => shelf.put(value, name)).then(() => true, () => false);

export async function saveDraft({ name, text }) {
  const draft = { name, text, at: Date.now() };
  return remember("draft", draft) || store("draft", draft);
}

export async function loadDraft() {
  return [recall("draft"), await fetchStored("draft")].filter(Boolean).sort((a, b) => b.at - a.at)[0];
}

// Newest first. It throws nothing, and gives nothing if the version could not be kept.
export async function keepVersion({ name, text, pictures }) {
  const others = ((await fetchStored("versions")) ?? []).filter((version) => version.text !== text);
  const versions = [{ name, text, pictures, at: Date.now() }, ...others].slice(0, MAX_VERSIONS);
  return (await store("versions", versions)) ? versions : undefined;
}

export function whenAnotherTabWrites(follow) {
  addEventListener("storage", (event) => event.key === `${PREFIX}draft` && event.newValue && follow(JSON.parse(event.newValue)));
}

// A turned page starts at its top, a fight stays in sight, and the map opens where the reader is.

const shown = () => document.querySelector("[data-page]");
let page = shown()?.dataset.page;
let map;

document.addEventListener("morphed", ({ target }) => {
  const here = document.querySelector(".book-map [aria-current]");
  if (here && here !== map) requestAnimationFrame(() => here.scrollIntoView({ block: "center" }));
  map = here;
  if (target.id === "screen" && shown()?.dataset.page !== page) {
    page = shown()?.dataset.page;
    target.scrollTop = 0;
    // A screen reader then begins with the new text.
    if (!document.querySelector("dialog[open]")) shown()?.focus({ preventScroll: true });
  } else if (target.id === "screen" || target.id === "questions") {
    requestAnimationFrame(() => document.getElementById("fight-box")?.scrollIntoView({ block: "nearest" }));
  }
});

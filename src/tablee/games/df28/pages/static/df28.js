// A fight or an ending appears at the top of the sheet, wherever the reader had scrolled to.

const news = () => document.querySelector(".df-sheet :is(#fate, #fight-box.active)");
let shown = news()?.id;

document.addEventListener("morphed", ({ target }) => {
  if (target.id !== "screen") return;
  const now = news()?.id;
  if (now && now !== shown) requestAnimationFrame(() => target.scrollTo(0, 0));
  shown = now;
});

// A round asks for several throws of real dice in a row: once one is typed, the next is ready for typing.
let isTyping = false;

document.addEventListener("submit", ({ target }) => (isTyping = Boolean(target.querySelector("[data-face]"))), true);
document.addEventListener("morphed", ({ target }) => {
  if (target.id !== "questions" || !isTyping) return;
  isTyping = false;
  target.querySelector("[data-face]")?.focus();
});

// What a closed panel leaves behind, and where the keyboard goes after a turn.

const dialog = document.getElementById("panel");
const DRAFT = `troy-draft-${document.body.dataset.table}`;
let creating = false;

// Walking away from a roll takes back its announcement. These listeners run before the panel is emptied.
function dismissed() {
  creating = false;
  dialog.querySelector("[data-withdraws]")?.click();
}

dialog.addEventListener("cancel", dismissed);
document.addEventListener("mousedown", ({ target }) => target === dialog && dismissed(), true);
document.addEventListener("click", ({ target }) => target.closest("#panel [data-close]") && dismissed(), true);

// The builder's draft outlives its panel, and a reload, until the character is made.
dialog.addEventListener("morphed", () => {
  const builder = dialog.querySelector("[data-draft]");
  if (builder) sessionStorage.setItem(DRAFT, builder.dataset.draft);
});
dialog.addEventListener("submit", ({ submitter }) => (creating = submitter?.dataset.command === "create_character"));
dialog.addEventListener("close", () => {
  if (creating) sessionStorage.removeItem(DRAFT);
  creating = false;
});
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens=builder]");
  if (!opener) return;
  const draft = JSON.parse(sessionStorage.getItem(DRAFT)) ?? undefined;
  opener.dataset.args = JSON.stringify({ ...JSON.parse(opener.dataset.args ?? "{}"), draft });
}, true);

// The screen takes the focus when the pressed button has gone; the next turn is a better place to go on from.
document.getElementById("screen")?.addEventListener("focus", ({ target }) => {
  if (target.matches(":focus-visible")) document.getElementById("turn")?.focus({ preventScroll: true });
});

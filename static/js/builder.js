// An answer to an older state of the form is dropped: the newer request is already queued.
let changedSinceAsking = false;
// A section that the user has opened stays open when the server redraws it.
let openSections = [];

document.addEventListener("input", ({ target }) => {
  if (target.closest("#builder")) changedSinceAsking = true;
}, { capture: true });

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.id === "builder") changedSinceAsking = false;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.id === "builder" && changedSinceAsking) detail.shouldSwap = false;
  openSections = [...document.querySelectorAll("#builder details[open]")].map(({ id }) => id);
});

document.addEventListener("htmx:oobAfterSwap", () => {
  for (const id of openSections) document.getElementById(id)?.setAttribute("open", "");
});

// Enter in a text box would otherwise press Save.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#builder input")) event.preventDefault();
});

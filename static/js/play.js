// The play page works as a plain form. This keeps it steady, current and, if need be, saved.
const sheet = () => document.getElementById("sheet");
const isPoll = (event) => "poll" in event.detail.elt.dataset;
let tapped;

function pocket() {
  try {
    return localStorage.getItem(sheet().dataset.pocket) ?? "";
  } catch {
    return sheet().elements.pocket.value;
  }
}

function keepPocket() {
  try {
    localStorage.setItem(sheet().dataset.pocket, sheet().elements.pocket.value);
  } catch {
    toast("This browser will not store your counts, so they last only on this page.", true);
  }
}

function showPocket() {
  if (!sheet()?.dataset.pocket || pocket() === sheet().elements.pocket.value) return;
  sheet().classList.add("restoring");
  htmx.trigger(sheet(), "submit");
}

addEventListener("DOMContentLoaded", showPocket);
// Another tab has played the same kit.
addEventListener("storage", showPocket);

document.addEventListener("htmx:configRequest", (event) => {
  const form = sheet();
  if (!form) return;
  const open = [...form.querySelectorAll("details[open]")].map((details) => details.id);
  const isEditing = open.includes("counts") || document.activeElement.matches("input, select");
  if (isPoll(event) && (document.hidden || isEditing)) return event.preventDefault();
  event.detail.parameters.open = open;
  if (form.dataset.pocket) event.detail.parameters.pocket = pocket();
  const button = event.detail.triggeringEvent?.submitter;
  tapped = button?.id && { id: button.id, top: button.getBoundingClientRect().top };
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const form = sheet();
  if (!form) return;
  // An answer that changed nothing must not overwrite what another tab has done meanwhile.
  const sent = detail.requestConfig.parameters.pocket;
  if (form.dataset.pocket && form.elements.pocket.value !== sent) keepPocket();
  showCurrentGun();
  // The result above it may have grown, and the button must stay under the thumb.
  const button = tapped && document.getElementById(tapped.id);
  if (button) scrollBy(0, button.getBoundingClientRect().top - tapped.top);
  tapped = null;
  if (detail.target.id === "sheet") announce(form);
});

// An answer replaces the form, and knows nothing of what was typed while it was on its way.
const typedMeanwhile = new Map();

document.addEventListener("input", ({ target }) => typedMeanwhile.set(target.id, target.value));

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id === "sheet") typedMeanwhile.clear();
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target.id !== "sheet") return;
  for (const [id, value] of typedMeanwhile) {
    const field = document.getElementById(id);
    if (!field) continue;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// The result is out of sight from far down a phone's page.
function announce(form) {
  const result = form.querySelector(".just-played [data-announce], .refusal");
  if (!result) return;
  const text = result.innerText.replaceAll(/\n+/g, ": ");
  if (result.getBoundingClientRect().top < 0) toast(text, result.matches(".refusal"));
  else document.getElementById("announcer").textContent = text;
}

function showCurrentGun() {
  const current = document.querySelector(".rack [aria-current]");
  if (current) current.parentNode.scrollLeft = current.offsetLeft - 48;
}
showCurrentGun();

// A poll that fails is tried again, and needs no toast each time.
for (const outcome of ["htmx:sendError", "htmx:timeout", "htmx:afterOnLoad"]) {
  document.body.addEventListener(outcome, (event) => {
    sheet()?.classList.remove("restoring");
    if (!isPoll(event)) return;
    event.stopPropagation();
    event.detail.elt.classList.toggle("is-offline", outcome !== "htmx:afterOnLoad");
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.repeat) return event.preventDefault();
  if (!event.target.dataset.enter) return;
  event.preventDefault();
  document.getElementById(event.target.dataset.enter).click();
});

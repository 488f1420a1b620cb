// What every page needs: failure messages, copy buttons and select-all.
let toastTimer;

function toast(text, isError = false) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.classList.toggle("error", isError);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), isError ? 12000 : 2500);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const reason = page.querySelector("[data-error]")?.textContent;
  toast(`${reason ?? `The server answered ${xhr.status}.`} What you typed is still here.`, true);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () =>
    toast("The server cannot be reached. What you typed is still here: try again.", true),
  );
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "main") target.querySelector("[aria-invalid], [data-focus]")?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "toast") target.textContent = "";
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // Phones at the table use plain HTTP, where navigator.clipboard does not exist.
  toast(document.execCommand("copy") ? "Copied." : "Selected: copy it with your keyboard.");
  button.focus();
});

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.checkAll;
  if (!name) return;
  for (const box of document.getElementsByName(name)) box.checked = target.checked;
});

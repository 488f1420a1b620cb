// Runs before the first paint, so that a chosen theme never flashes.
document.documentElement.classList.add("scripted");
document.documentElement.dataset.theme = document.cookie.match(/\btheme=(light|dark)/)?.[1] ?? "";

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-toggle]")) return;
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

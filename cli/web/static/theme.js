// Not a module, so that it runs before the page is first drawn.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

addEventListener("click", (event) => {
  if (!event.target.closest("button[data-theme]")) return;
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
});

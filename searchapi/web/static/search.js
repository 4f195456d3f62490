// The outline beside the results: folding its groups, and showing only the results of one.

const outline = document.querySelector(".outline");
const showing = document.getElementById("showing");
const everything = showing?.textContent;

function fold(button, isOpen) {
  button.ariaExpanded = isOpen;
  button.parentElement.querySelector("ul").hidden = !isOpen;
}

function choose(button) {
  const group = button.parentElement;
  const ids = new Set([...group.querySelectorAll("[data-leaf]")].map((leaf) => leaf.dataset.leaf));
  for (const result of document.querySelectorAll("[data-result]")) result.hidden = !ids.has(result.dataset.result);
  for (const each of outline.querySelectorAll("[data-group]")) each.ariaPressed = each === button;
  showing.textContent = group === outline ? everything : `${ids.size} in “${button.firstElementChild.textContent}”`;
  if (group !== outline) fold(group.querySelector(".fold"), true);
  if (showing.getBoundingClientRect().top < 0) showing.scrollIntoView({ block: "center" });
}

outline?.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.matches(".fold")) fold(button, button.ariaExpanded !== "true");
  else choose(button.ariaPressed === "true" ? outline.querySelector("[data-group]") : button);
});

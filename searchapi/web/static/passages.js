// Linking a sentence to its partner on the other side of a pair.

const partnerOf = (passage) => passage.hash && document.getElementById(passage.hash.slice(1));

function light(...passages) {
  for (const lit of document.querySelectorAll(".text .linked")) lit.classList.remove("linked");
  for (const passage of passages) passage?.classList.add("linked");
}

function scrollPane(passage, top) {
  passage.closest(".text").scrollTop += passage.getBoundingClientRect().top - top;
}

/** Brings the partner level with the passage or, where one side is under the other, into view. */
export function show(passage, partner = partnerOf(passage)) {
  light(passage, partner);
  const [own, other] = [passage, partner].map((each) => each.closest(".text").getBoundingClientRect());
  if (own.left === other.left) partner.scrollIntoView({ block: "center" });
  else scrollPane(partner, Math.max(other.top + 8, passage.getBoundingClientRect().top));
}

document.addEventListener("mouseover", ({ target }) => {
  const passage = target.closest?.(".text a");
  if (passage) light(passage, partnerOf(passage));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".text a, .disputes a");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.also) {
    const passage = partnerOf(link);
    passage.scrollIntoView({ block: "center" });
    passage.focus();
    show(passage, document.getElementById(link.dataset.also));
  } else {
    show(link);
    partnerOf(link).focus({ preventScroll: true });
  }
});

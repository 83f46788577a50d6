// The image is already in the page, so its link need not carry a second copy.
for (const link of document.querySelectorAll("a.png")) {
  link.href = link.closest("figure").querySelector("img").src;
}

function sortBy(heading, body) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  const number = (text) => Number(text.replaceAll(",", ""));
  const compare = heading.classList.contains("number")
    ? (a, b) => number(a) - number(b)
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const rows = [...body.rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex].textContent);
    return a && b ? direction * compare(a, b) : !a - !b; // empty cells go last either way
  });
  body.append(...rows);
}

for (const block of document.querySelectorAll(".table")) {
  const body = block.querySelector("tbody");
  for (const heading of block.querySelectorAll("th")) {
    heading.addEventListener("click", () => sortBy(heading, body));
  }
  block.querySelector("input")?.addEventListener("input", ({ target }) => {
    const wanted = target.value.toLowerCase();
    for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
}

// The image is already in the page, so its link need not carry a second copy.
for (const link of document.querySelectorAll("a.png")) {
  link.href = link.closest("figure").querySelector("img").src;
}

const number = (text) => Number(text.replaceAll(",", ""));

// An apostrophe keeps a spreadsheet from running a cell as a formula, also after a separator inside it.
function csvCell(text, isNumber) {
  const guarded = text.replace(/(^|[;\t\r\n])(?=['"]*[-=+@])/g, "$1'");
  return isNumber ? text.replaceAll(",", "") : `"${guarded.replaceAll('"', '""')}"`;
}

// The page shows a table's first rows. The filter, the order and the download reach the others too.
for (const block of document.querySelectorAll(".table")) {
  const body = block.querySelector("tbody"), headings = [...block.querySelectorAll("th")], most = body.rows.length;
  const isNumber = headings.map((heading) => heading.classList.contains("number"));
  const model = body.rows[0].cloneNode(true), filter = block.querySelector("input");
  let rows;
  const every = () => rows ??= [...body.rows].map((row) => [...row.cells].map((cell) => cell.textContent))
    .concat(JSON.parse(block.querySelector("script").textContent));

  function matching() {
    const wanted = filter?.value.toLowerCase() ?? "";
    return every().filter((cells) => cells.some((cell) => cell.toLowerCase().includes(wanted)));
  }
  function show() {
    const found = matching();
    body.replaceChildren(...found.slice(0, most).map((cells) => {
      const row = model.cloneNode(true);
      cells.forEach((text, column) => row.cells[column].textContent = text);
      return row;
    }));
    block.querySelector("output").value = filter?.value ? `${found.length} of ${every().length} rows match.` : "";
  }
  function sortBy(heading) {
    const direction = heading.ariaSort === "ascending" ? -1 : 1, column = heading.cellIndex;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = direction === 1 ? "ascending" : "descending";
    const compare = isNumber[column] ? (a, b) => number(a) - number(b) : new Intl.Collator(undefined, { numeric: true }).compare;
    // Empty cells go last either way.
    every().sort(({ [column]: a }, { [column]: b }) => a && b ? direction * compare(a, b) : !a - !b);
    show();
  }

  for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
  filter?.addEventListener("input", show);
  block.querySelector("a[download]").addEventListener("click", ({ currentTarget }) => {
    const lines = matching().map((cells) => cells.map((text, column) => csvCell(text, isNumber[column])));
    const text = [headings.map((heading) => csvCell(heading.textContent)), ...lines].join("\n");
    currentTarget.href = URL.createObjectURL(new Blob([`\ufeff${text}\n`], { type: "text/csv" }));
  });
}

"use strict";
// Students' text enters the page only as text nodes.
const details = JSON.parse(document.getElementById("details").textContent);
const table = document.getElementById("students");
const rows = [...table.tBodies[0].rows];
const dialog = document.getElementById("detail");

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// Text in which `backticks` mark code.
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const key = (row) => Number(row.cells[heading.cellIndex].dataset.key);
  table.tBodies[0].append(...[...rows].sort((a, b) => (ascending ? key(a) - key(b) : key(b) - key(a))));
}

function search(query) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(query).split(/\s+/);
  for (const row of rows) row.hidden = !words.every((word) => plain(row.dataset.words).includes(word));
  document.getElementById("count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function open(cell) {
  const figure = (caption, index) =>
    element("figure", {}, element("img", { src: `pictures/${cell.pictures[index]}`, width: 256, height: 256, alt: caption }), element("figcaption", {}, caption));
  const caseTag = (one) =>
    element("li", { className: `tag ${one.passed ? "pass" : "fail"}`, title: `DSSIM ${one.dssim}, ${one.stray_pixels} stray pixels` },
      `${one.passed ? "✓" : "✗"} ${one.name}${one.hidden ? " (hidden)" : ""}`);
  const told = (finding, place) =>
    element("div", { className: `finding ${finding.kind}` }, element("b", {}, `${place}${finding.kind} `), ...prose(finding.message));
  const listing = (source) => {
    const lines = element("div", { className: "listing" });
    source.text.split("\n").forEach((text, index) => {
      const here = source.findings.filter((finding) => finding.line === index + 1);
      lines.append(element("div", { className: `line ${here[0]?.kind ?? ""}` }, text), ...here.map((finding) => told(finding, "")));
    });
    return element("details", { open: true }, element("summary", {}, source.name), lines);
  };
  const ruling = cell.override;
  dialog.lastElementChild.replaceChildren(element("div", {},
    element("h2", {}, `${cell.student}: ${cell.exercise} `, element("span", { className: `tag ${cell.status}` }, `${cell.status}: ${cell.points} / ${cell.max_points}`)),
    ruling && element("p", { className: "ruling" },
      `Overridden; the grader gave ${ruling.automatic_points}. ${ruling.source_changed ? "The source has changed since. " : ""}` +
      `${ruling.max_points_changed ? `It was made out of ${ruling.out_of} points. ` : ""}${ruling.comment}`),
    element("p", { className: `message ${cell.status}` }, cell.mistake && element("b", {}, `${cell.mistake}: `),
      ...(cell.status === "compile-error" ? [cell.message] : prose(cell.message))),
    ...cell.findings.filter((finding) => finding.kind !== "error").map((finding) => told(finding, `${finding.file}, line ${finding.line}: `)),
    cell.points_if_mended !== null && element("p", { className: "ruling" }, `After one obvious edit it would compile and earn ${cell.points_if_mended} points.`),
    cell.pictures && element("p", { className: "soft" }, `The case “${cell.cases[cell.shown_case].name}”:`),
    cell.pictures && element("div", { className: "pictures" }, ...["The student's", "The goal", "The difference"].map(figure)),
    element("ul", { className: "cases" }, ...cell.cases.map(caseTag)),
    element("p", { className: "soft" }, cell.sum),
    cell.files.length && element("p", { className: "soft" }, `Graded: ${cell.files.join(", ")}`),
    element("details", {}, element("summary", {}, "An entry for the overrides file"),
      element("pre", { className: "entry" }, cell.entry), element("button", { className: "copy" }, "Copy the entry")),
    ...cell.sources.map(listing)));
  dialog.showModal();
  dialog.scrollTop = 0;
}

async function copy(button) {
  const entry = button.previousElementSibling;
  getSelection().selectAllChildren(entry);
  try {
    await navigator.clipboard.writeText(entry.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: press Ctrl+C";
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-row]")) open(details[target.dataset.row][target.dataset.column]);
  else if (target.matches("#students thead button")) sortBy(target.parentElement);
  else if (target.matches(".copy")) copy(target);
});
document.getElementById("search").addEventListener("input", ({ target }) => search(target.value));

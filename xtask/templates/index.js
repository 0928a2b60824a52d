// The report's lists, and the search and filter that narrow them.
const headings = [...byId("students").tHead.rows[0].cells];
const order = { heading: 0, ascending: true };
let areListsStale = false;
let columns = exercises.map((_, column) => column);

// Letters that Unicode does not take apart into a plain letter and an accent.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

function plain(text) {
  const letters = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return letters.replace(/[^\x00-\x7f]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

const nameWords = students.map((student) => plain(`${student.name} ${student.id ?? ""}`));

function matchingRows() {
  const words = plain(byId("search").value).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  const cellWords = (cell) =>
    `${cell.status} ${cell.mistake ?? ""} ${cell.ruling ? "overridden" : ""} ${cell.late ? "late" : ""} ${cell.late && cell.waiver ? "waived" : ""}`;
  return [...students.keys()].filter((row) => {
    const text = words.length ? `${nameWords[row]} ${columns.map((column) => cellWords(students[row].cells[column])).join(" ").toLowerCase()}` : "";
    return words.every((word) => text.includes(word));
  });
}

// `name` finds the button again after its list is drawn anew.
function opener(name, className, text, onclick) {
  return element("button", { id: name, className, onclick }, text);
}

function cellButton(spot) {
  const cell = cellAt(spot);
  const points = cell.points === cell.before ? `${cell.points}` : `${cell.before} → ${cell.points}`;
  let [text, look] = [cell.status, cell.status];
  if (editAt("override", spot) || editAt("waiver", spot)) {
    [text, look] = [`✎ ${describePointsToBe(spot)}, not applied`, "edited"];
  } else if (cell.ruling) {
    text = `✎ ${points}${cell.ruling.source_changed ? " source changed" : ""}${cell.ruling.max_points_changed ? ` of ${cell.ruling.out_of}` : ""}`;
    look += " set";
  } else if (cell.status === "pass" || cell.status === "fail") {
    text = `${cell.status === "pass" ? "✓" : "✗"} ${points}`;
  }
  const open = () => openSpots(table.items.map((row) => ({ row, column: spot.column })), table.items.indexOf(spot.row));
  return Object.assign(opener(`cell-${spot.row}-${spot.column}`, `tag ${look}`, text, open), { title: cell.mistake ?? cell.status });
}

function studentRow(row) {
  const student = students[row];
  const name = element("th", { scope: "row" }, element("a", { href: student.feedback }, student.name), " ",
    element("span", { className: "soft" }, `${student.id ?? ""} ${student.submitted_at ?? ""} `),
    student.late && element("span", { className: "tag" }, "late"));
  const total = element("td", {}, student.before !== student.points && `${student.before} → `, element("b", {}, `${student.points}`));
  const cells = columns.map((column) => {
    const { download, late, waiver } = student.cells[column];
    const from = run.severalDownloads && download && element("small", { title: download }, download.split(/[/\\]/).filter(Boolean).pop());
    return element("td", {}, cellButton({ row, column }), from, late && waiver && element("small", {}, "penalty waived"));
  });
  return element("tr", {}, name, total, ...cells);
}

// One item for each spot, with all that is to be said of it.
function queueItems(rows) {
  const items = [];
  for (const row of rows) {
    const byColumn = new Map();
    for (const concern of students[row].concerns) {
      const column = concern.exercises.find((exercise) => columns.includes(exercise));
      if (column !== undefined) byColumn.set(column, [...(byColumn.get(column) ?? []), concern.text]);
    }
    for (const [column, texts] of byColumn) items.push({ row, column, texts });
  }
  return items;
}

function queueRow(item) {
  const open = () => openSpots(queue.items, queue.items.indexOf(item));
  return element("li", {}, opener(`queue-${item.row}-${item.column}`, "link", labelOf(students[item.row]), open), " ",
    ...prose(item.texts.join("; ")), " ",
    editAt("override", item) && element("span", { className: "tag edited" }, `✎ ${describePointsToBe(item)}, not applied`));
}

function groupList(container) {
  const groups = [...container.children].map((node) => {
    const column = Number(node.dataset.column);
    const spots = node.dataset.members.split(" ").map((row) => ({ row: Number(row), column }));
    node.querySelector("[data-group=look]").onclick = () => openSpots(spots, 0);
    node.querySelector("[data-group=set]").onclick = () => openGroup(spots, node.querySelector(".subject").textContent);
    return { node, column, spots };
  });
  return Object.assign(new ShortList(container, 6, (group) => group.node), { groups });
}

const table = new ShortList(byId("students").tBodies[0], 100, studentRow, byId("students").parentElement);
const queue = new ShortList(byId("queue"), 12, queueRow);
const groupLists = ["groups", "found", "twins"].map(byId).filter(Boolean).map(groupList);
if (byId("about")) new ShortList(byId("about"), 8, (node) => node).show([...byId("about").children]);

function sortKey(row) {
  if (order.heading === 0) return row;
  return order.heading === 1 ? students[row].points : students[row].cells[order.heading - 2].points;
}

function showLists() {
  const [chosen, isSearching] = [byId("exercise").value, byId("search").value.trim() !== ""];
  columns = chosen === "" ? [...exercises.keys()] : [Number(chosen)];
  const rows = matchingRows();
  const isShown = new Set(rows);
  headings.forEach((heading, index) => (heading.hidden = index > 1 && !columns.includes(index - 2)));
  table.show([...rows].sort((a, b) => (order.ascending ? sortKey(a) - sortKey(b) : sortKey(b) - sortKey(a))));
  queue.show(queueItems(rows));
  for (const list of groupLists) {
    list.show(list.groups.filter((group) => columns.includes(group.column) && group.spots.some((spot) => isShown.has(spot.row))));
  }
  byId("queue-count").textContent = `${queue.items.length}`;
  byId("count").textContent = `${rows.length} of ${counted(students.length, "student")}`;
  byId("bar").classList.toggle("narrowed", isSearching || chosen !== "");
  // Whoever searches wants the students, so they come first.
  const place = isSearching ? byId("edits") : byId("identical") ?? byId("findings");
  if (place.nextElementSibling !== byId("class")) place.after(byId("class"));
}

function showEdits() {
  areListsStale = false;
  showEditList();
  showLists();
}

headings.forEach((heading, index) => {
  heading.firstElementChild.onclick = () => {
    Object.assign(order, { heading: index, ascending: order.heading !== index || !order.ascending });
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", order.ascending ? "ascending" : "descending");
    showLists();
  };
});
function narrow() {
  table.isWhole = false;
  showLists();
}

byId("search").addEventListener("input", () => {
  narrow();
  if (byId("search").value.trim()) byId("class").scrollIntoView({ block: "nearest" });
});
byId("exercise").addEventListener("change", narrow);

// An edit draws the lists anew, so the browser cannot return the focus to the button that opened the dialog.
let lastOpener = null;
document.addEventListener("click", ({ target }) => {
  if (!dialog.open) lastOpener = target;
}, true);
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (areListsStale) showEdits();
  (byId(lastOpener.id) ?? lastOpener).focus();
});

// Behind the dialog, the lists can wait. Drawing a whole class would slow each step.
addEventListener("edited", () => {
  if (dialog.open) areListsStale = true;
  else showEdits();
});
changeEdits(null);
readLatest();

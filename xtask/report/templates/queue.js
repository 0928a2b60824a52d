// "Need a human look": one item for each spot, with all that is to be said of it.
const seenEdit = (row, concern) => studentEdit("seen", row, { reason: concern.text });
const concernsAt = (spot) => students[spot.row].concerns.filter((concern) => concern.exercises.includes(spot.column));
const unseenAt = (spot) => concernsAt(spot).filter((concern) => !isSeen(spot.row, concern));

// Once the edits are applied.
function isSeen(row, concern) {
  const edit = edits.get(keyOf(seenEdit(row, concern)));
  return edit ? !edit.withdrawn && edit.source === concern.source : concern.is_seen;
}

// Marks a spot's concerns as seen or, if all of them are, puts them back.
function seenEdits(spot) {
  const unseen = unseenAt(spot);
  if (unseen.length) return unseen.map((concern) => ({ ...seenEdit(spot.row, concern), source: concern.source }));
  return concernsAt(spot).map((concern) => ({ ...seenEdit(spot.row, concern), withdrawn: true }));
}

const namedFiles = (row, concern) => concern.paths.map((path) => unlessWithdrawn(edits.get(keyOf(fileEdit(row, path))))).filter(Boolean);

function isDealtWith(row, concern) {
  const hasPoints = concern.is_about_points && unlessWithdrawn(editAt("override", { row, column: concern.exercises[0] }));
  return Boolean(hasPoints) || isSeen(row, concern) || namedFiles(row, concern).length > 0;
}

// `isListed` picks the concerns, given the row and the concern.
function queueItems(found, isListed) {
  const items = [];
  for (const row of found.rows) {
    const byColumn = new Map();
    for (const concern of students[row].concerns.filter((one) => isListed(row, one))) {
      const column = concern.exercises.find((exercise) => found.has({ row, column: exercise }));
      if (column !== undefined) byColumn.set(column, [...(byColumn.get(column) ?? []), concern]);
    }
    for (const [column, concerns] of byColumn) {
      items.push({ row, column, concerns, isDone: concerns.every((concern) => isDealtWith(row, concern)) });
    }
  }
  return items;
}

// What the edits that are not yet applied do to an item.
function pendingTags(item) {
  const texts = item.concerns.flatMap((concern) => namedFiles(item.row, concern)).map((edit) => `to be graded as ${edit.graded_as}`);
  if (editAt("override", item)) texts.push(`✎ ${describePointsToBe(item)}, not applied`);
  if (editAt("waiver", item)) texts.push(describeLateness(item));
  if (item.concerns.some((concern) => !concern.is_seen && isSeen(item.row, concern))) texts.push("seen");
  return [...new Set(texts)].filter(Boolean).flatMap((text) => [" ", element("span", { className: "tag edited" }, text)]);
}

function queueList(id) {
  const list = new ShortList(byId(id), 12, (item) => {
    const open = () => {
      const alike = list.items.filter((other) => other.isDone === item.isDone);
      openSpots(alike, alike.indexOf(item));
    };
    const words = element("span", { className: "words" }, ...prose(item.concerns.map((concern) => concern.text).join("; ")));
    return element("li", { className: item.isDone ? "done" : "" },
      listButton(`${id}-${item.row}-${item.column}`, "link", labelOf(students[item.row]), open), " ", words, ...pendingTags(item));
  });
  return list;
}

const [queue, seenList] = ["queue", "seen-list"].map(queueList);

function showQueue(found) {
  const wasSeen = (row, concern) => concern.is_seen && isSeen(row, concern);
  const items = queueItems(found, (row, concern) => !wasSeen(row, concern));
  const done = items.filter((item) => item.isDone);
  // What is left comes first, so that it never lies behind "Show all".
  queue.show([...items.filter((item) => !item.isDone), ...done]);
  seenList.show(queueItems(found, wasSeen));
  byId("seen-before").hidden = !seenList.items.length;
  byId("seen-count").textContent = `${seenList.items.length} seen earlier`;
  byId("queue-count").textContent = `${items.length - done.length}`;
  byId("queue-tools").hidden = !items.length;
  Object.assign(byId("progress"), { max: items.length || 1, value: done.length });
  byId("progress-words").textContent = `${done.length} of ${items.length} dealt with${done.length ? ", and not yet applied" : ""}`;
  showMendButton(found);
}

function showMendButton(found) {
  const spots = found.rows.flatMap((row) => found.columns.map((column) => ({ row, column })));
  const mendable = spots.filter((spot) => cellAt(spot).points_if_mended !== undefined && found.has(spot));
  const waiting = mendable.filter((spot) => !standing("override", spot));
  Object.assign(byId("mend"), {
    hidden: !waiting.length,
    textContent: `Give points for ${counted(waiting.length, "compile error")}…`,
    onclick: () => openGroup(mendable, "Compile errors: a share of what each would earn after an obvious edit", true),
  });
}

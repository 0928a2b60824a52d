// The dialog. It steps through a list of spots, or sets the points of a whole group.
const dialog = byId("detail");
const fields = { points: byId("points"), comment: byId("comment"), waiver: byId("waiver") };
const typed = () => ({ points: fields.points.value.trim(), comment: fields.comment.value.trim(), waiver: fields.waiver.value });
// The spots, the index of the one that is shown (null for a group), and what the form held at first.
let editing = null;

function openSpots(spots, index) {
  const spot = spots[index];
  const [student, cell, exercise] = [students[spot.row], cellAt(spot), exercises[spot.column]];
  const tag = element("span", { className: `tag ${cell.status}` }, `${cell.status}: ${cell.points} / ${exercise.max_points}`);
  byId("title").replaceChildren(`${labelOf(student)}: ${exercise.name} `, tag);
  byId("standing").replaceChildren(...standingLines(spot));
  byId("evidence").replaceChildren(...evidenceAt(spot));
  byId("place").textContent = `${index + 1} of ${spots.length}`;
  byId("save").textContent = index + 1 < spots.length ? "Save and next" : "Save and close";
  fields.waiver.value = standing("waiver", spot) ? "waived" : "applies";
  showForm(spots, index, pointsToBe(spot), standing("override", spot)?.comment ?? "");
}

function openGroup(spots, subject) {
  const choices = spots.map((spot) => {
    const [cell, own] = [cellAt(spot), standing("override", spot)];
    // Points that a person set for one student are not replaced unasked.
    const box = element("input", { type: "checkbox", checked: !own });
    const now = `${describePointsToBe(spot)} points${cell.late ? ", late" : ""}${own ? `, already set by hand. ${own.comment}` : ""}`;
    return element("li", {}, element("label", {}, box, ` ${labelOf(students[spot.row])} `, element("span", { className: "soft" }, now)));
  });
  const tickAll = () => byId("members").querySelectorAll("input").forEach((box) => (box.checked = true));
  byId("title").replaceChildren(`${exercises[spots[0].column].name}: ${subject}`);
  byId("standing").replaceChildren();
  byId("evidence").replaceChildren(
    element("p", {}, element("button", { onclick: tickAll }, "Tick all")),
    element("ul", { id: "members", className: "rows" }, ...choices));
  byId("place").textContent = `A group of ${spots.length}`;
  byId("save").textContent = "Save for those ticked";
  showForm(spots, null, automaticPoints(cellAt(spots[0])), "");
}

function standingLines(spot) {
  const cell = cellAt(spot);
  const line = (...children) => element("p", { className: "ruling" }, ...children);
  const concerns = students[spot.row].concerns.filter((concern) => concern.exercises.includes(spot.column));
  const lines = concerns.map((concern) => element("p", { className: "finding warning" }, ...prose(concern.text)));
  if (cell.ruling) lines.push(line(`Overridden to ${cell.before}; the grader gave ${cell.ruling.automatic_points}. ${cell.ruling.comment}`));
  if (cell.points !== cell.before) lines.push(line(`Late: ${cell.before} before the penalty of ${run.penalty}%, and ${cell.points} after it.`));
  if (cell.late && cell.waiver) lines.push(line(`Late, and the penalty is waived. ${cell.waiver.comment}`));
  if (editAt("override", spot) || editAt("waiver", spot)) {
    lines.push(element("p", { className: "tag edited" }, `Your edit gives ${describePointsToBe(spot)}, and is not yet in the grades.`));
  }
  return lines;
}

function showForm(spots, index, points, comment) {
  const isGroup = index === null;
  const shown = isGroup ? spots : [spots[index]];
  const mayLosePoints = Boolean(run.penalty) && shown.some((spot) => cellAt(spot).late);
  fields.points.value = points;
  fields.comment.value = comment;
  editing = { spots, index, atFirst: typed() };
  byId("points-label").textContent = `Points of ${exercises[shown[0].column].max_points}${mayLosePoints ? ", before penalty" : ""}`;
  byId("lateness").hidden = isGroup || !mayLosePoints;
  byId("withdraw").hidden = !shown.some((spot) => standing("override", spot));
  for (const id of ["previous", "next", "keys"]) byId(id).hidden = isGroup;
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === spots.length - 1;
  byId("form-error").hidden = true;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a phone, the focus would bring up a keyboard over the evidence.
  if (matchMedia("(pointer: coarse)").matches) return;
  fields.points.focus();
  fields.points.select();
}

function refuse(message) {
  Object.assign(byId("form-error"), { textContent: message, hidden: false });
  return false;
}

function chosenSpots() {
  if (editing.index !== null) return [editing.spots[editing.index]];
  const boxes = byId("members").querySelectorAll("input");
  return editing.spots.filter((_, index) => boxes[index].checked);
}

function waiverEdits(spot, choice, comment) {
  if (choice === "applies") return [{ ...blankEdit("waiver", spot), withdrawn: true }];
  const late = exercises.map((_, column) => ({ row: spot.row, column })).filter((other) => cellAt(other).late);
  return (choice === "all" ? late : [spot]).map((other) => ({ ...blankEdit("waiver", other), comment }));
}

// Returns whether it could.
function save() {
  const [now, { atFirst }, spots] = [typed(), editing, chosenSpots()];
  if (!spots.length) return refuse("Tick at least one student.");
  const out_of = exercises[spots[0].column].max_points;
  const points = Number(now.points.replace(",", "."));
  if (!/^(\d+[.,]?\d{0,2}|[.,]\d{1,2})$/.test(now.points) || points > out_of) {
    return refuse(`Give a number from 0 to ${out_of}, with two decimals at most.`);
  }
  const changesWaiver = now.waiver !== atFirst.waiver;
  // A waiver alone leaves the points to the grader, and takes the comment as its own.
  const onlyWaives = changesWaiver && now.points === atFirst.points && (now.comment === atFirst.comment || !standing("override", spots[0]));
  const made = [];
  if (changesWaiver) made.push(...waiverEdits(spots[0], now.waiver, now.comment !== atFirst.comment && onlyWaives ? now.comment : ""));
  if (!onlyWaives) {
    made.push(...spots.map((spot) => ({ ...blankEdit("override", spot), points, out_of, comment: now.comment, source: cellAt(spot).source })));
  }
  record(made);
  return true;
}

function moveOn() {
  if (editing.index !== null && editing.index + 1 < editing.spots.length) openSpots(editing.spots, editing.index + 1);
  else dialog.close();
}

function saveIfChanged() {
  return editing.index === null || JSON.stringify(typed()) === JSON.stringify(editing.atFirst) || save();
}

function step(by) {
  if (editing.index !== null && editing.spots[editing.index + by] && saveIfChanged()) openSpots(editing.spots, editing.index + by);
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (save()) moveOn();
};
byId("withdraw").onclick = () => {
  const spots = chosenSpots().filter((spot) => standing("override", spot));
  if (!spots.length) return void refuse("Tick the students whose points were set by hand.");
  record(spots.map((spot) => ({ ...blankEdit("override", spot), withdrawn: true })));
  moveOn();
};
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("close").onclick = () => saveIfChanged() && dialog.close();
dialog.addEventListener("keydown", (event) => {
  if (event.altKey && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    step(event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" && event.target === fields.comment && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    byId("form").requestSubmit();
  }
});

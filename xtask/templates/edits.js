// The edits that are not yet in the grades. The browser keeps each until a run of the grader has applied it.
// An edit has a `kind`, "override" or "waiver", and the fields of that entry in the overrides file.
const STORE = `lightkit edits ${location.pathname}`;
const keyOf = (edit) => JSON.stringify([edit.kind, edit.student, edit.id, edit.exercise]);
const rowsByStudent = new Map(students.map((student, row) => [JSON.stringify([student.name, student.id]), row]));
let edits = new Map();
let canStore = true;

function blankEdit(kind, { row, column }) {
  return { kind, student: students[row].name, id: students[row].id, exercise: exercises[column].name };
}

// Null for an edit from another run into this folder, whose student or exercise this one lacks.
function spotOf(edit) {
  const row = rowsByStudent.get(JSON.stringify([edit.student, edit.id]));
  const column = exercises.findIndex((exercise) => exercise.name === edit.exercise);
  return row === undefined || column < 0 ? null : { row, column };
}

function editAt(kind, spot) {
  return edits.size ? edits.get(keyOf(blankEdit(kind, spot))) : undefined;
}

// The override or waiver that will hold once the edits are applied.
function standing(kind, spot) {
  const [edit, cell] = [editAt(kind, spot), cellAt(spot)];
  if (edit) return edit.withdrawn ? undefined : edit;
  if (kind === "waiver") return cell.waiver;
  return cell.ruling && { points: cell.before, comment: cell.ruling.comment };
}

const automaticPoints = (cell) => (cell.ruling ? cell.ruling.automatic_points : cell.before);
const pointsToBe = (spot) => standing("override", spot)?.points ?? automaticPoints(cellAt(spot));

// "9", or "9 → 7.2" where the late penalty will take its share.
function describePointsToBe(spot) {
  const points = pointsToBe(spot);
  const after = hundredths((points * (100 - run.penalty)) / 100);
  return cellAt(spot).late && !standing("waiver", spot) && after !== points ? `${points} → ${after}` : `${points}`;
}

function isApplied(edit) {
  const spot = spotOf(edit);
  if (!spot) return false;
  const cell = cellAt(spot);
  const entry = edit.kind === "waiver" ? cell.waiver : cell.ruling;
  if (edit.withdrawn || !entry) return Boolean(edit.withdrawn) && !entry;
  if (entry.comment !== edit.comment) return false;
  if (edit.kind === "waiver") return true;
  return cell.before === edit.points && entry.out_of === edit.out_of && entry.source_changed === (edit.source !== cell.source);
}

// Reads the store afresh, so that two tabs do not undo each other's edits.
function changeEdits(change) {
  try {
    if (canStore) edits = new Map(JSON.parse(localStorage.getItem(STORE) ?? "[]").map((edit) => [keyOf(edit), edit]));
  } catch {
    canStore = false;
  }
  if (change) {
    change();
    try {
      localStorage.setItem(STORE, JSON.stringify([...edits.values()]));
    } catch {
      canStore = false;
    }
  }
  dispatchEvent(new Event("edited"));
}

function record(newEdits) {
  changeEdits(() => {
    for (const edit of newEdits) {
      if (isApplied(edit)) edits.delete(keyOf(edit));
      else edits.set(keyOf(edit), edit);
    }
  });
}

function forgetAppliedEdits() {
  changeEdits(() => {
    for (const [key, edit] of edits) if (isApplied(edit)) edits.delete(key);
  });
}

// A JSON string is a TOML string, but for DEL and half a surrogate pair.
function tomlString(text) {
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}

// The file that this run read, and after it the edits, since a later entry wins. Equal edits share an entry.
function overridesFile() {
  const entries = new Map();
  for (const edit of [...edits.values()].filter(spotOf)) {
    const keys = [`[[${edit.kind}]]`, `exercise = ${tomlString(edit.exercise)}`];
    if (edit.withdrawn) keys.push("withdrawn = true");
    if (edit.points !== undefined) keys.push(`points = ${edit.points}`, `out_of = ${edit.out_of}`);
    if (edit.comment) keys.push(`comment = ${tomlString(edit.comment)}`);
    const fields = ["student", "id", "source"].filter((field) => typeof edit[field] === "string");
    const member = `    { ${fields.map((field) => `${field} = ${tomlString(edit[field])}`).join(", ")} },\n`;
    const head = keys.join("\n");
    entries.set(head, (entries.get(head) ?? "") + member);
  }
  const added = [...entries].map(([head, members]) => `\n${head}\nstudents = [\n${members}]\n`);
  return `${(run.overridesText ?? "version = 1").trimEnd()}\n${added.join("")}`;
}

byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([overridesFile()], { type: "application/toml" }));
  element("a", { href, download: run.overridesName }).click();
};
addEventListener("storage", () => changeEdits(null));
addEventListener("beforeunload", (event) => {
  if (!canStore && edits.size) event.preventDefault();
});

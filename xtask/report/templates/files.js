// The part of the dialog's form that says what a misnamed file is, or which of several rivals counts.
const fileNames = exercises.flatMap((exercise) => exercise.files);
const fileEdit = (row, path) => studentEdit("file", row, { path });

// The student's files that were not graded, and those that an assistant has named for this exercise.
function filesToName({ row, column }) {
  const { unmatched, cells } = evidenceOf(row);
  const isHere = (entry) => entry.kind === "file" && rowOf(entry) === row && exercises[column].files.includes(entry.graded_as);
  const misnamed = cellAt({ row, column }).status === "pass" ? [] : unmatched;
  const all = [...[...applied.values()].filter(isHere), ...cells[column].sources.filter((file) => file.path), ...misnamed];
  return [...new Map(all.map((file) => [file.path, file])).values()];
}

function fileChoice(row, { path, likeliest }) {
  const chosen = standingLike(fileEdit(row, path))?.graded_as ?? "";
  const option = (value, text) => element("option", { value, defaultSelected: value === chosen }, text);
  const names = [...fileNames].sort((a, b) => Number(b === likeliest) - Number(a === likeliest));
  const options = names.map((name) => option(name, name === likeliest ? `${name} (most like it)` : name));
  const select = element("select", { name: path }, option("", "(not chosen)"), ...options);
  select.dataset.atFirst = select.value;
  return element("label", {}, "Grade ", element("code", {}, path), " as ", select);
}

function showFileChoices(spot) {
  byId("file-choices").replaceChildren(...(spot ? filesToName(spot).map((file) => fileChoice(spot.row, file)) : []));
}

function fileEdits(row) {
  const changed = [...byId("file-choices").querySelectorAll("select")].filter((select) => select.value !== select.dataset.atFirst);
  return changed.map(({ name, value }) => ({ ...fileEdit(row, name), ...(value ? { graded_as: value } : { withdrawn: true }) }));
}

// The list of the edits that are not yet in the grades. A discarded edit keeps its row until the page is reloaded,
// so that it can be brought back, and so that no other edit slides under the pointer.
const listed = new Map();
const discarded = new Set();

function describeEdit(edit) {
  if (edit.kind === "file") return edit.withdrawn ? `${edit.path} goes by its own name again` : `${edit.path} is graded as ${edit.graded_as}`;
  if (edit.kind === "seen") return `${edit.withdrawn ? "back in the queue" : "seen"}: ${edit.reason}`;
  if (edit.kind === "override") return `${edit.exercise}: ${edit.withdrawn ? "the grader's points again" : `set to ${edit.points}`}`;
  return `${edit.exercise ?? "all late work"}: the late penalty ${edit.withdrawn ? "applies again" : "is waived"}`;
}

function describeEffect(edit) {
  const spots = spotsOf(edit);
  if (!spots.length) return "This run lacks the student or the exercise, so the download leaves it out.";
  if (edit.kind === "file") return "The next run grades it.";
  if (edit.kind === "seen") return "This changes no points.";
  if (isGeneralWaiver(edit)) return "This also holds for work that is yet to come.";
  const [spot, cell] = [spots[0], cellAt(spots[0])];
  const changed = edit.source && edit.source !== cell.source ? " The source changed after this edit." : "";
  return `The grades ${isStale() ? "" : `have ${cell.points}, and `}will have ${describePointsToBe(spot)}.${changed}`;
}

function editRow(edit, index) {
  const key = keyOf(edit);
  const isDiscarded = discarded.has(key);
  const toggle = () => {
    if (!isDiscarded) discarded.add(key);
    changeEdits(() => (isDiscarded ? edits.set(key, edit) : edits.delete(key)));
    byId("edit-list").children[index]?.querySelector("button").focus();
  };
  const words = element("span", {}, element("b", {}, labelOf(students[rowOf(edit)] ?? { name: edit.student, id: edit.id })), ...prose(` ${describeEdit(edit)}. `),
    edit.comment && element("q", {}, edit.comment), " ", !isDiscarded && element("span", { className: "soft" }, describeEffect(edit)));
  return element("li", { className: isDiscarded ? "discarded" : "" }, words,
    element("button", { className: "link on-screen", onclick: toggle }, isDiscarded ? "Undo" : "Discard"));
}

const editList = new ShortList(byId("edit-list"), 8, editRow);

function showEditList() {
  for (const [key, edit] of edits) {
    listed.set(key, edit);
    discarded.delete(key);
  }
  for (const key of listed.keys()) if (!edits.has(key) && !discarded.has(key)) listed.delete(key);
  byId("edits").hidden = listed.size === 0;
  byId("pending").hidden = byId("apply").hidden = edits.size === 0;
  byId("pending").textContent = `${counted(edits.size, "edit")} not yet in the grades`;
  byId("unsaved").hidden = canStore;
  editList.show([...listed.values()]);
}

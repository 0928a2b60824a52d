// The dialog's form, and the edits that it stands for. Only what a person changed becomes an edit.
const fields = { points: byId("points"), comment: byId("comment"), waiver: byId("waiver"), waiverComment: byId("waiver-comment") };
const typed = () => Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value.trim()]));
const isWaiving = (choice) => choice === "waived" || choice === "all";
// What the form held at first. Typing the same points again confirms them, so that is noted too.
let atFirst = null;
let arePointsTyped = false;

class FormError extends Error {}

function fillForm(values, names = Object.keys(fields)) {
  // Setting a value moves the caret, even if it is the same.
  for (const name of names) if (fields[name].value !== values[name]) fields[name].value = values[name];
  atFirst = values;
  if (names.includes("points")) arePointsTyped = false;
  showWaiverComment();
}

// `keepsTyping` is for a form that is open while another tab or a run changes what it shows.
function fillFormForOne(spot, keepsTyping = false) {
  const before = typed();
  const isTyped = (name) => keepsTyping && (before[name] !== atFirst[name] || (name === "points" && arePointsTyped));
  const untouched = Object.keys(fields).filter((name) => !isTyped(name));
  const [waiver, general] = [standing("waiver", spot), standingGeneralWaiver(spot)];
  const option = (value) => fields.waiver.querySelector(`[value=${value}]`);
  Object.assign(option("waived"), { hidden: Boolean(waiver && general), disabled: Boolean(waiver && general) });
  Object.assign(option("none"), { hidden: !general, disabled: !general });
  byId("lateness").hidden = !run.penalty;
  fields.points.placeholder = "";
  let choice = "applies";
  if (waiver) choice = general ? "all" : "waived";
  const [comment, waiverComment] = [standing("override", spot), waiver].map((entry) => entry?.comment.trim() ?? "");
  fillForm({ points: `${outcomeToBe(spot).before}`, comment, waiver: choice, waiverComment }, untouched);
}

function fillFormForGroup() {
  byId("lateness").hidden = true;
  fields.points.placeholder = "their own";
  fillForm({ points: "", comment: "", waiver: "applies", waiverComment: "" });
}

function showWaiverComment() {
  byId("waiver-reason").hidden = byId("lateness").hidden || !isWaiving(fields.waiver.value);
}

function typedPoints(out_of) {
  const text = typed().points;
  const points = Number(text.replace(",", "."));
  if (/^(\d+[.,]?\d{0,2}|[.,]\d{1,2})$/.test(text) && points <= out_of) return points;
  throw new FormError(`Give a number from 0 to ${out_of}, with two decimals at most.`);
}

function overrideEdit(spot, points, comment) {
  const out_of = exercises[spot.column].max_points;
  return { ...blankEdit("override", spot), points: points ?? typedPoints(out_of), out_of, comment, source: cellAt(spot).source };
}

function waiverEdits(spot) {
  const { waiver: choice, waiverComment: comment } = typed();
  const isNewChoice = choice !== atFirst.waiver;
  if (!isNewChoice && (comment === atFirst.waiverComment || !isWaiving(choice))) return [];
  const blank = choice === "all" || choice === "none" ? generalWaiver(spot) : blankEdit("waiver", spot);
  const made = [isWaiving(choice) ? { ...blank, comment } : { ...blank, withdrawn: true }];
  if (isNewChoice || choice !== "all") return made;
  // A new comment on a general waiver must not undo the exceptions to it.
  const exceptions = spotsOf(blank).filter((other) => standing("waiver", other)?.comment.trim() !== atFirst.waiverComment);
  for (const other of exceptions) {
    const own = standing("waiver", other);
    made.push({ ...blankEdit("waiver", other), ...(own ? { comment: own.comment } : { withdrawn: true }) });
  }
  return made;
}

// `keepsPoints` makes an override of the points in the form, even if nobody changed them.
function editsForOne(spot, keepsPoints) {
  const now = typed();
  const setsPoints = keepsPoints || arePointsTyped || now.points !== atFirst.points || now.comment !== atFirst.comment;
  return [...waiverEdits(spot), ...(setsPoints ? [overrideEdit(spot, null, now.comment)] : [])];
}

// A field that is left empty leaves each member what they have.
function editsForGroup(spots) {
  const { points, comment } = typed();
  if (!spots.length) throw new FormError("Tick at least one student.");
  if (!points && !comment) throw new FormError("Give points, a comment, or both.");
  return spots.map((spot) =>
    overrideEdit(spot, points ? null : outcomeToBe(spot).before, comment || (standing("override", spot)?.comment ?? "")));
}

fields.points.addEventListener("input", () => (arePointsTyped = true));
fields.waiver.addEventListener("change", showWaiverComment);

// The overrides file to download. It builds on the last run into this folder, which latest.js describes.
let latest = run.latest;
const isStale = () => latest.stamp !== run.latest.stamp;

// latest.js calls this.
function takeLatest(read) {
  if (read.stamp === latest.stamp) return;
  latest = read;
  applied = byKey(latest.rulings.map(withCurrentName));
  changeEdits(null);
}

// A report that was copied without latest.js goes by its own run.
async function readLatest() {
  const script = element("script", { src: `latest.js?${Date.now()}${Math.random()}` });
  await new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done })));
  script.remove();
  showInstructions();
  forgetAppliedEdits();
}

function showInstructions() {
  const hasFile = latest.overridesText !== null;
  byId("stale").hidden = !isStale();
  byId("download").textContent = `Download ${latest.overridesName}`;
  byId("download-holds").textContent = hasFile
    ? "with every entry of the file that the last run read"
    : "the last run read no overrides file, so it has only these edits";
  byId("overrides-path").textContent = latest.overridesPath;
  byId("replaces").hidden = !hasFile;
  byId("regrade").textContent = latest.regrade;
}

// A JSON string is a TOML string, but for DEL and half a surrogate pair.
function tomlString(text) {
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}

// The file that the last run read, and after it the edits, since a later entry wins. Equal edits share an entry.
function overridesFile() {
  const entries = new Map();
  const known = [...edits.values()].filter((edit) => spotsOf(edit).length);
  const generalFirst = [...known.filter((edit) => edit.exercise === null), ...known.filter((edit) => edit.exercise !== null)];
  for (const edit of generalFirst) {
    const keys = [`[[${edit.kind}]]`];
    if (edit.exercise !== null) keys.push(`exercise = ${tomlString(edit.exercise)}`);
    for (const field of ["path", "graded_as", "reason"]) if (edit[field]) keys.push(`${field} = ${tomlString(edit[field])}`);
    if (edit.withdrawn) keys.push("withdrawn = true");
    if (edit.points !== undefined) keys.push(`points = ${edit.points}`, `out_of = ${edit.out_of}`);
    if (edit.comment) keys.push(`comment = ${tomlString(edit.comment)}`);
    const fields = ["student", "id", "source"].filter((field) => typeof edit[field] === "string");
    const member = `    { ${fields.map((field) => `${field} = ${tomlString(edit[field])}`).join(", ")} },\n`;
    const head = keys.join("\n");
    entries.set(head, (entries.get(head) ?? "") + member);
  }
  const added = [...entries].map(([head, members]) => `\n${head}\nstudents = [\n${members}]\n`);
  return `${(latest.overridesText ?? "version = 1").trimEnd()}\n${added.join("")}`;
}

byId("download").onclick = async () => {
  await readLatest();
  changeEdits(() => edits.forEach((edit) => (edit.downloadedAfter = latest.stamp)));
  const href = URL.createObjectURL(new Blob([overridesFile()], { type: "application/toml" }));
  element("a", { href, download: latest.overridesName }).click();
};
addEventListener("focus", readLatest);
document.addEventListener("visibilitychange", () => document.hidden || readLatest());
showInstructions();

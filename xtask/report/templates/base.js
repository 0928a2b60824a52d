// What the report's scripts share. Students' text enters the page only as text nodes.
// A "spot" is one student's exercise: its `row` and its `column`.
/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("run").textContent);
const { students, exercises } = run;
const cellAt = (spot) => students[spot.row].cells[spot.column];
const hundredths = (value) => Math.round(value * 100) / 100;
const nameOf = (student) => student.full_name ?? student.name;
const labelOf = (student) => (student.id === null ? nameOf(student) : `${nameOf(student)} (${student.id})`);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// `name` finds the button again after its list is drawn anew.
function listButton(name, className, text, onclick) {
  return element("button", { id: name, className, onclick }, text);
}

// The kit marks code with backticks, and Mesa closes it with an apostrophe.
function prose(text) {
  const parts = text.split(/(`(?:[^`'\s]+'|[^`\n]+`))/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, part.slice(1, -1)) : part));
}

// Shows the start of a long list, since laying out all of it would hold up the page. Printing shows all.
class ShortList {
  static all = [];

  constructor(container, limit, render, anchor = container) {
    this.container = container;
    this.limit = limit;
    this.render = render;
    this.items = [];
    this.isWhole = false;
    this.empty = element("p", { className: "soft" }, "None.");
    this.more = element("button", { className: "more", onclick: () => this.expand() });
    anchor.after(this.empty, this.more);
    ShortList.all.push(this);
  }

  show(items, isPrinting = false) {
    this.items = items;
    const shown = this.isWhole || isPrinting ? items : items.slice(0, this.limit);
    const fragment = document.createDocumentFragment();
    shown.forEach((item, index) => fragment.append(this.render(item, index)));
    this.container.replaceChildren(fragment);
    this.empty.hidden = items.length > 0;
    this.more.hidden = shown.length === items.length;
    this.more.textContent = `Show all ${items.length}`;
  }

  expand() {
    this.isWhole = true;
    this.show(this.items);
    this.container.children[this.limit].querySelector("a, button")?.focus();
  }
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.matches(".copy"))) return;
  const command = target.previousElementSibling;
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: press Ctrl+C";
  }
});

// The second click of a double click lands on whatever the first one brought up, such as the next student's form.
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button:not(#previous, #next, th button)");
  if (event.detail < 2 || !button) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// Uses the example class's report as an assistant would. A failed check throws, which shows in the console.
addEventListener("load", async () => {
  const check = (what, holds) => { if (!holds) throw new Error(what); };
  const shown = () => [...document.querySelectorAll("#students tbody tr")].filter((row) => row.offsetHeight > 0);
  const totals = () => shown().map((row) => Number(row.cells[1].textContent));
  const type = (text) => Object.assign(document.querySelector("#search"), { value: text }).dispatchEvent(new Event("input"));

  const heading = document.querySelectorAll("#students thead button")[1];
  heading.click();
  check("sorts up", new Set(totals()).size > 5 && totals().every((total, at, all) => at === 0 || all[at - 1] <= total));
  heading.click();
  check("sorts down", totals().every((total, at, all) => at === 0 || all[at - 1] >= total));

  type("PLACEHOLDERB");
  check("searches names", shown().length === 1);
  type("floor-instead");
  check("searches mistakes", shown().length === 4);

  shown()[0].querySelector("[title=floor-instead-of-ceil]").click();
  const detail = document.querySelector("#detail");
  check("opens a cell", detail.open && detail.textContent.includes("rounded down") && detail.textContent.includes("void main"));
  check("has three pictures", detail.querySelectorAll("img").length === 3);
  const loaded = (image) => new Promise((done) => Object.assign(new Image(), { onload: done, onerror: done, src: image.src }));
  const events = await Promise.all([...document.images].map(loaded));
  check("shows every picture", events.length > 20 && events.every((event) => event.type === "load"));
  console.log("every check passed");
});

// Paper has nothing to unfold, and shows every list whole.
let unfolded = [];

addEventListener("beforeprint", () => {
  for (const list of ShortList.all) list.show(list.items, true);
  for (const image of document.images) image.loading = "eager";
  unfolded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  for (const details of unfolded) details.open = true;
});

addEventListener("afterprint", () => {
  for (const list of ShortList.all) list.show(list.items);
  for (const details of unfolded) details.open = false;
  if (document.body.classList.contains("notes")) showLists();
  document.body.classList.remove("notes");
});

byId("print-notes").onclick = async () => {
  const shared = faultList.items.filter((fault) => fault.rows.size > 1);
  const leftOut = shared.length ? faultList.items.length - shared.length : 0;
  byId("left-out").textContent = leftOut ? `Not shown: ${counted(leftOut, "fault")} that only one student has.` : "";
  faultList.show([...(shared.length ? shared : faultList.items)].sort((a, b) => a.column - b.column), true);
  // The pictures further down the list have not been loaded yet.
  const images = [...byId("groups").querySelectorAll("img")];
  await Promise.allSettled(images.map((image) => Object.assign(image, { loading: "eager" }).decode()));
  document.body.classList.add("notes");
  print();
};

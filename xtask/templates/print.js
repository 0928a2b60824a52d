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
  document.body.classList.remove("notes");
});

byId("print-notes").onclick = async () => {
  // The pictures further down the list have not been loaded yet.
  faultList.show(faultList.items, true);
  const images = [...byId("groups").querySelectorAll("img")];
  await Promise.allSettled(images.map((image) => Object.assign(image, { loading: "eager" }).decode()));
  document.body.classList.add("notes");
  print();
};

// Copies the link in a field. Over plain HTTP there is no clipboard API, but the old command still works.

const box = document.querySelector(".copy-link");

box?.querySelector("button").addEventListener("click", async () => {
  const field = box.querySelector("input");
  field.select();
  const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (written || document.execCommand("copy")) box.querySelector("[role=status]").textContent = box.dataset.copied;
});

// Keeps the options that the player has not touched at what is usual for the chosen rules and clock.

const form = document.getElementById("options");
const usualAnswers = JSON.parse(document.getElementById("usual-answers").textContent);
// By name, and not through `form.elements`, where `length` means something else.
const fields = Object.fromEntries([...form.elements].map(({ name }) => [name, form.elements.namedItem(name)]));
const usual = () => usualAnswers[fields.rules.value]?.[fields.clock.value] ?? {};
const property = (field) => (field.type === "checkbox" ? "checked" : "value");

// A form that comes back with an error has lost track of what was touched, but what differs must have been.
const differs = (name) => fields[name][property(fields[name])] !== usual()[name];
const touched = new Set("answered" in form.dataset ? Object.keys(usual()).filter(differs) : []);

function follow() {
  const answers = { ...usual(), ...(fields.rated.checked && { on_timeout: "lose" }) };
  for (const [name, answer] of Object.entries(answers)) {
    if (!touched.has(name)) fields[name][property(fields[name])] = answer;
  }
  fields.on_timeout.closest(".field").hidden = fields.clock.value === "none" && !fields.on_timeout.ariaInvalid;
  fields.spectators.closest(".field").hidden = fields.access.value === "private";
}

form.addEventListener("change", ({ target }) => {
  touched.add(target.name);
  follow();
  form.dispatchEvent(new Event("options-changed"));
});

follow();

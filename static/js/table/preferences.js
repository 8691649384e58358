// Preferences take effect at once, and are saved for the next table.

import { byId } from "./page.js";
import { change } from "./paint.js";

function apply({ name, type, checked, value }) {
  const [page, attribute] = [document.documentElement, `data-${name.replace("_", "-")}`];
  if (name === "sound") {
    page.setAttribute(attribute, checked ? "on" : "off");
    byId("sound-button").setAttribute("aria-pressed", checked);
  } else if (type === "checkbox") {
    page.toggleAttribute(attribute, checked);
  } else {
    page.setAttribute(attribute, value);
  }
}

function save(form, name, value) {
  if (!form.dataset.url) return;
  const body = new URLSearchParams({ [name]: value, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  // Offline, the choice still holds on this page.
  fetch(form.dataset.url, { method: "POST", body, keepalive: true }).catch(() => {});
}

export function toggleSound() {
  byId("preferences").elements.sound.click();
}

export function listenToPreferences() {
  const form = byId("preferences");
  form.addEventListener("change", ({ target }) => {
    const value = target.type === "checkbox" ? String(target.checked) : target.value;
    change(() => apply(target));
    save(form, target.name, value);
  });
}

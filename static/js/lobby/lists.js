// Has the page's list ask for news while it is in view, and the header's count follow it.

const EVERY = 3000;

function refresh() {
  if (!document.hidden) htmx.trigger(document.body, "refresh-list");
}

setInterval(refresh, EVERY);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "listing") htmx.trigger(document.body, "list-changed");
});

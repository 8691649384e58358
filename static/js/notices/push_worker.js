// The service worker's part in Web Push: show each message, and open its page when it is pressed.

self.addEventListener("push", (event) => {
  const { title, url, ...options } = event.data.json();
  // Messages about one match share a tag, so the new one replaces the old.
  const shown = { ...options, renotify: true, icon: "/static/img/icon-192.png", data: { url } };
  event.waitUntil(self.registration.showNotification(title, shown));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data.url, self.location.origin).href));
});

async function showPage(url) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => page.url === url);
  return open ? open.focus() : self.clients.openWindow(url);
}

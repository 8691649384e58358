{% load static %}// Shows a page of our own when the site cannot be reached. Play itself is never cached.
importScripts("{% static 'js/notices/push_worker.js' %}");

const CACHE = "offline";
const OFFLINE_PAGE = "{% url 'offline' %}";
const STATIC_FILE = new RegExp('{% get_static_prefix %}[^"#]+', "g");

async function keepOfflinePage() {
  const response = await fetch(OFFLINE_PAGE);
  if (!response.ok) throw new Error(`The offline page answered ${response.status}`);
  const needs = (await response.clone().text()).match(STATIC_FILE);
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(needs)]);
  await cache.put(OFFLINE_PAGE, response);
}

async function fetchOr(request, kept) {
  try {
    return await fetch(request);
  } catch (error) {
    const response = await caches.match(kept, { ignoreVary: true });
    if (response) return response;
    throw error;
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepOfflinePage().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, OFFLINE_PAGE));
  else if (/\/(css\/site\/|img\/(logo|deck))/.test(request.url)) event.respondWith(fetchOr(request, request));
});

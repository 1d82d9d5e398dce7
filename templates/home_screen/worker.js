{% load static %}// Shows pushes and the offline page. That page and its style are all that it ever stores.
"use strict";

const STORE = "offline-{{ edition }}";
const PAGE = "{% url 'offline' %}";
const STYLE = "{% static 'offline.css' %}";

const stored = (path) => caches.match(path, { cacheName: STORE, ignoreVary: true });

async function store() {
  const requests = [PAGE, STYLE].map((path) => new Request(path, { cache: "reload" }));
  await (await caches.open(STORE)).addAll(requests);
  await skipWaiting();
}

async function dropOldStores() {
  for (const name of await caches.keys()) if (name !== STORE) await caches.delete(name);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(dropOldStores()));

// With a network it answers only the opening of the app, so forms, redirects and Back stay the browser's own.
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const isPage = request.mode === "navigate" && request.method === "GET";
  if (path === STYLE) {
    event.respondWith(stored(STYLE).then((style) => style ?? fetch(request)));
  } else if (isPage && (!navigator.onLine || (path === "/" && !request.referrer))) {
    event.respondWith(fetch(request).catch(async () => (await stored(PAGE)) ?? Response.error()));
  }
});

addEventListener("push", (event) => {
  const { title, text, path, tag } = event.data.json();
  const pictures = { icon: "{{ brand.icon_url }}", badge: "{% static 'icon-badge.png' %}" };
  event.waitUntil(registration.showNotification(title, { body: text, data: path, tag, renotify: true, ...pictures }));
});

// Never by steering an open page, where something may be half written.
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});

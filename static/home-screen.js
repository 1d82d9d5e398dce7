// Starts the service worker, and stops one person's pushes when another comes to this browser.
"use strict";

const homeScreen = (() => {
  const OWNER = "push-owner";
  const kept = storeIn("localStorage");
  const user = document.documentElement.dataset.user;
  // Only a site on HTTPS may have a worker, and a browser can forbid one.
  const worker = Promise.resolve(navigator.serviceWorker?.register("/worker.js", { updateViaCache: "all" }))
    .catch(() => null);

  // The site has stopped already. This is for what is still on its way, or on the screen.
  async function stopPushes() {
    const registration = await worker;
    await (await registration?.pushManager?.getSubscription())?.unsubscribe();
    for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
    kept.remove(OWNER);
  }

  // An error page names no user, though one may be logged in.
  const knowsWho = user || document.querySelector(".site-nav [href^='/accounts/login/']");
  if (knowsWho && kept.get(OWNER) && kept.get(OWNER) !== user) stopPushes();

  return { worker, notePushOwner: () => kept.set(OWNER, user) };
})();

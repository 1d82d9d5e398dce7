// Turns push on for this device, or says why it cannot be.
"use strict";

(async () => {
  const form = document.getElementById("push-on");
  if (!form) return;
  const button = form.querySelector("button");
  const key = Uint8Array.from(atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

  function show(state) {
    for (const part of document.querySelectorAll("[data-push]")) {
      part.hidden = !part.dataset.push.split(" ").includes(state);
    }
  }

  async function findState() {
    if (!isSecureContext) return "insecure";
    // Only Safari on an iPhone or iPad has a `standalone` and a touch screen.
    const isAppleTab = navigator.standalone === false && navigator.maxTouchPoints > 0;
    if (!window.PushManager || !window.Notification) return isAppleTab ? "install" : "unable";
    if (Notification.permission === "denied") return "denied";
    const registration = await homeScreen.worker;
    if (!registration) return "unable";
    const subscription = await registration.pushManager.getSubscription();
    return subscription?.endpoint === form.dataset.endpoint ? "on" : "off";
  }

  async function turnOn() {
    // Before anything else is awaited, or Safari no longer counts it as the answer to a tap.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(permission === "denied" ? "denied" : "unanswered");
    const { pushManager } = await navigator.serviceWorker.ready;
    // An old subscription may have ended, or be for another key or another person.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    homeScreen.notePushOwner();
    form.requestSubmit();
    // A second tap would end the subscription that is on its way.
    await new Promise((resolve) => setTimeout(resolve, sending.SECOND_TAP_MS));
  }

  button.addEventListener("click", async () => {
    button.disabled = true;
    await turnOn().catch(() => show("failed"));
    button.disabled = false;
  });
  const look = async () => button.disabled || show(await findState().catch(() => "unable"));
  // Its reader may be coming back from the browser's settings.
  document.addEventListener("visibilitychange", look);
  look();
})();

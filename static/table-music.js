// Night music from a file on this device. IndexedDB keeps the file, and it is never uploaded.
"use strict";

{
  const POSITION = "table-music-position";
  const SILENCED = "table-music-silenced";
  const player = document.querySelector("#music audio");
  const picker = document.getElementById("music-file");
  const name = document.getElementById("music-name");
  const toggle = document.getElementById("music-toggle");
  const forget = document.getElementById("music-forget");
  const isNight = () => document.body.dataset.mood === "night";
  let night = isNight();
  let wanted = night && !sessionStorage.getItem(SILENCED);
  let loaded;

  function withStore(use) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("table-music");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("files", "readwrite");
        const request = use(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
        opening.result.close();
      };
    });
  }

  function load(file, note = "") {
    if (loaded) URL.revokeObjectURL(player.src);
    loaded = file;
    if (file) {
      player.src = URL.createObjectURL(file);
      player.currentTime = Number(localStorage.getItem(POSITION));
    }
    name.textContent = file ? file.name + note : "No file chosen.";
    toggle.disabled = forget.disabled = !file;
    follow();
  }

  function follow() {
    toggle.textContent = loaded && wanted ? "Pause" : "Play";
    // After a reload the browser may want a tap first, and every tap comes back here.
    if (loaded && wanted) player.play().catch(() => {});
    else player.pause();
  }

  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    localStorage.removeItem(POSITION);
    const keeping = withStore((store) => store.put(file, "night"));
    load(file, await keeping.then(() => "", () => " (no room to keep it past a reload)"));
    picker.value = "";
  });
  forget.addEventListener("click", () => {
    load(undefined);
    withStore((store) => store.delete("night")).catch(() => {});
  });
  toggle.addEventListener("click", () => {
    wanted = !wanted;
    sessionStorage.setItem(SILENCED, wanted ? "" : "yes");
  });
  player.addEventListener("timeupdate", () => localStorage.setItem(POSITION, player.currentTime));
  player.addEventListener("error", () => {
    name.textContent = `This browser cannot play ${loaded?.name}. Choose another file.`;
  });
  document.addEventListener("click", follow);
  document.addEventListener("visibilitychange", follow);
  document.addEventListener("table:screen", () => {
    if (night === isNight()) return;
    wanted = night = isNight();
    sessionStorage.removeItem(SILENCED);
    follow();
  });
  withStore((store) => store.get("night")).then(load, () => load(undefined));
}

// The discussion timer. It stores the moment at which it ends and counts no ticks, so it is
// right after a reload, or after the phone was locked.
"use strict";

{
  const KEY = "table-timer";
  const TOO_LATE_TO_RING = 10 * 60_000;
  const sheet = document.getElementById("timer");
  const pause = document.getElementById("timer-pause");
  const stop = document.getElementById("timer-stop");
  // Running: { endsAt }. Paused: { left }. Rung: { left: 0 }. Stopped: null.
  let timer = JSON.parse(localStorage.getItem(KEY));
  const RINGING = 2000;
  let audio, bell, hum, releasing;

  const left = () => Math.max(0, timer?.endsAt ? timer.endsAt - Date.now() : (timer?.left ?? 0));

  function set(next) {
    timer = next;
    localStorage.setItem(KEY, JSON.stringify(timer));
    if (timer?.left !== 0) scheduleBell();
    clearTimeout(releasing);
    if (!timer?.endsAt) releasing = setTimeout(releaseSpeaker, RINGING);
    paint();
  }

  // Booked ahead on the audio clock, which runs on while a hidden page's timers are held back.
  function scheduleBell() {
    bell?.volume.disconnect();
    bell = undefined;
    if (!timer?.endsAt || !audio) return;
    bell = { at: audio.currentTime + left() / 1000, volume: new GainNode(audio, { gain: 0 }) };
    bell.volume.connect(audio.destination);
    [880, 880, 1175].forEach((frequency, stroke) => {
      const at = bell.at + stroke * 0.5;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      tone.connect(bell.volume);
      bell.volume.gain.setValueAtTime(0.7, at).exponentialRampToValueAtTime(0.001, at + 0.48);
      tone.start(at);
      tone.stop(at + 0.5);
    });
  }

  function tick() {
    if (!timer?.endsAt || left()) return paint();
    if (Date.now() - timer.endsAt > TOO_LATE_TO_RING) return set(null);
    // The audio clock stands still on a locked phone, so the booked bell may be far off yet.
    if (!bell || bell.at > audio.currentTime + 0.3) scheduleBell();
    if (audio) navigator.vibrate?.([300, 200, 300]);
    set({ left: 0 });
  }

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function paint() {
    const seconds = Math.ceil(left() / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const up = timer?.left === 0;
    write(sheet.querySelector(".clock-face"), up ? "Time is up" : time);
    write(document.getElementById("timer-status"), up ? "Time is up" : "");
    write(pause, timer?.left ? "Resume" : "Pause");
    pause.disabled = !seconds;
    stop.disabled = !timer;
    const opener = document.getElementById("timer-open");
    if (!opener) return;
    write(opener.querySelector("span"), up ? "Time up" : timer ? time : "Timer");
    opener.dataset.timer = up ? "up" : timer ? "set" : "";
  }

  // An iPhone's silent switch mutes Web Audio, unless the page counts as playing media. That pauses
  // other apps' music, so it lasts only while the timer runs.
  function takeSpeaker() {
    if (navigator.audioSession) {
      navigator.audioSession.type = "playback";
    } else if ("standalone" in navigator) {
      // An iPhone with no audio sessions counts a page so while an audio element plays.
      hum ??= Object.assign(new Audio(URL.createObjectURL(silence())), { loop: true });
      hum.play().catch(() => {});
    }
  }

  function releaseSpeaker() {
    if (navigator.audioSession) navigator.audioSession.type = "auto";
    hum?.pause();
  }

  // One second of it, as a WAV file of 16-bit mono.
  function silence() {
    const [rate, bytes] = [44_100, 88_200];
    const header = [
      "RIFF", Uint32Array.of(36 + bytes), "WAVEfmt ", Uint32Array.of(16), Uint16Array.of(1, 1),
      Uint32Array.of(rate, bytes), Uint16Array.of(2, 16), "data", Uint32Array.of(bytes),
    ];
    return new Blob([...header, new Uint8Array(bytes)], { type: "audio/wav" });
  }

  // Browsers let a page make sound only after a tap.
  function wakeAudio() {
    if (timer?.endsAt) takeSpeaker();
    if (!timer?.endsAt || audio?.state === "running") return;
    audio ??= new AudioContext();
    audio.resume().then(() => timer?.endsAt && scheduleBell());
  }

  sheet.addEventListener("click", ({ target }) => {
    const runFor = (time) => set({ endsAt: Date.now() + time });
    if (target.dataset.seconds) runFor(target.dataset.seconds * 1000);
    else if (target === stop) set(null);
    else if (target === pause && timer.endsAt) set({ left: left() });
    else if (target === pause) runFor(left());
    else if (target.id === "timer-more" && timer?.left) set({ left: left() + 30_000 });
    else if (target.id === "timer-more") runFor(left() + 30_000);
  });
  document.addEventListener("click", wakeAudio);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    wakeAudio();
    if (timer?.endsAt && left()) scheduleBell();
    tick();
  });
  document.addEventListener("table:screen", () => (timer?.left === 0 ? set(null) : paint()));
  setInterval(tick, 250);
  tick();
}

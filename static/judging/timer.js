// Active time: while the page is in view, and with long silences cut short.

const LONGEST_SILENCE_SECONDS = 90;

let seconds = 0;
let lastSign = performance.now();
let visible = !document.hidden;

function count() {
  const now = performance.now();
  if (visible) seconds += Math.min((now - lastSign) / 1000, LONGEST_SILENCE_SECONDS);
  lastSign = now;
  visible = !document.hidden;
}

for (const sign of ["keydown", "pointerdown", "scroll", "visibilitychange"]) {
  document.addEventListener(sign, count, { passive: true, capture: true });
}

// The active seconds since the last call.
export function lap() {
  count();
  const spent = seconds;
  seconds = 0;
  return Math.round(spent * 100) / 100;
}

// Keeps the screen on, since a game by voice touches no key. A page on plain HTTP from another
// computer has no wake lock, and a browser may refuse one: the screen then sleeps as usual.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  renew();
}

function renew() {
  lock = lock
    .then(async (held) => {
      if (isWanted) return held?.released === false ? held : navigator.wakeLock?.request("screen");
      await held?.release();
      return null;
    })
    .catch(() => null);
}

// A hidden page loses its lock, and Safari gives one only after a touch.
document.addEventListener("visibilitychange", renew);
document.addEventListener("pointerup", renew);

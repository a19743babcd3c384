// The WebSocket to the game. It comes back by itself after a phone has slept or lost the network.

const ENDINGS = new Map([
  [4000, "evening_over"],
  [4001, "seat_gone"],
]);
const RETRY = 700; // ms
const SLOW_RETRY = 2000; // ms, after the end: a saved game brings the seat back
const SILENCE = 4000; // ms without a ping: a line can be dead and not closed

/** @type {WebSocket | null} */
let socket = null;

/** @param {object} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {string} button @param {Event} event */
export function press(button, event) {
  send({ type: "press", button, at: event.timeStamp });
}

/** @param {string} secret */
export async function isRefused(secret) {
  const response = await fetch(`/${secret}`, { method: "HEAD" }).catch(() => null);
  return response?.status === 403;
}

/**
 * @param {string} secret
 * @param {(news: News) => void} onNews
 * @param {(label: string | null) => void} onState null: connected
 * @param {string} [lastEnding] the label that stays until the line opens again
 */
export function connect(secret, onNews, onState, lastEnding) {
  let ended = lastEnding;
  const line = new WebSocket(`ws://${location.host}/socket/${secret}`);
  let watchdog = setTimeout(() => lose(0), SILENCE);
  socket = line;

  /** @param {number} code */
  async function lose(code) {
    clearTimeout(watchdog);
    line.onclose = line.onmessage = null;
    line.close();
    const ending = ENDINGS.get(code) ?? ended;
    onState(ending ?? "connecting");
    const isGone = !ending && (await isRefused(secret));
    if (isGone) onState("seat_gone");
    const last = isGone ? "seat_gone" : ending;
    setTimeout(() => connect(secret, onNews, onState, last), last ? SLOW_RETRY : RETRY);
  }

  line.onopen = () => {
    ended = undefined;
    onState(null);
  };
  line.onclose = (event) => lose(event.code);
  line.onmessage = (event) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => lose(0), SILENCE);
    /** @type {News} */
    const news = JSON.parse(event.data);
    if (news.ping === undefined) onNews(news);
    else send({ type: "pong", ping: news.ping, at: performance.now() });
  };
}

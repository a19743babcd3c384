// The WebSocket to the game. It comes back by itself after a phone has slept or lost the network.

const ENDINGS = new Map([
  [4000, "evening_over"],
  [4001, "seat_gone"],
]);
const RETRY = 700; // ms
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
 */
export function connect(secret, onNews, onState) {
  const line = new WebSocket(`ws://${location.host}/socket/${secret}`);
  let watchdog = setTimeout(() => lose(0), SILENCE);
  socket = line;

  /** @param {number} code */
  async function lose(code) {
    clearTimeout(watchdog);
    line.onclose = line.onmessage = null;
    line.close();
    onState(ENDINGS.get(code) ?? "connecting");
    if (ENDINGS.has(code)) return;
    if (await isRefused(secret)) onState("seat_gone");
    else setTimeout(() => connect(secret, onNews, onState), RETRY);
  }

  line.onopen = () => onState(null);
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

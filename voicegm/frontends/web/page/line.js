// The line to the game: a WebSocket, or ordinary requests where that fails. It comes back by itself
// after a phone has slept or lost the network.

import { keepAwake } from "./awake.js";

/**
 * @typedef {{type: string, [field: string]: unknown}} Message
 * @typedef {{send: (message: Message) => void, close: () => void}} Line
 * @typedef {{label: string, words?: string}} Ending why a line closed, if the server said
 * @typedef {{news: (news: News) => void, closed: (ending?: Ending) => void}} Listener
 * @typedef {(secret: string, listener: Listener) => Line} Opener
 */

const EVENING_OVER = { label: "evening_over" };
const SEAT_GONE = { label: "seat_gone" };
const ENDINGS = new Map([
  [4000, EVENING_OVER],
  [4001, SEAT_GONE],
]);
const RETRY = 700; // ms
const SLOW_RETRY = 2000; // ms, after an ending: a saved game brings the seat back
const SILENCE = 4000; // ms without a ping: a line can be dead and not closed
const STEADY = 10000; // ms. A WebSocket that is lost sooner does not work in this browser

/** @type {Line | null} */
let line = null;

/** @param {Message} message */
export function send(message) {
  line?.send(message);
}

/** @param {string} secret */
export async function isRefused(secret) {
  const response = await fetch(`/${secret}`, { method: "HEAD" }).catch(() => null);
  return response?.status === 403;
}

/**
 * @param {string} secret
 * @param {(news: News) => void} onNews
 * @param {(label: string | null, words?: string) => void} onState A label of null: connected. A
 *   refused page has been sent no labels, so its state comes with its words.
 */
export async function connect(secret, onNews, onState) {
  /** @type {Ending | undefined} It stays until a line opens again. */
  let ending;

  function onOpen() {
    ending = undefined;
    onState(null);
    keepAwake(true);
  }

  /** Whether the server said why it closed. @param {Opener} open */
  async function use(open) {
    const reason = await untilLost(open, secret, onOpen, onNews);
    if (reason && ending !== EVENING_OVER) ending = reason;
    onState(ending?.label ?? "connecting", ending?.words);
    if (reason) keepAwake(false);
    return Boolean(reason);
  }

  for (;;) {
    const began = performance.now();
    if (!(await use(openSocket)) && performance.now() - began < STEADY) await use(openRequests);
    await new Promise((wake) => setTimeout(wake, ending ? SLOW_RETRY : RETRY));
  }
}

/**
 * @param {Opener} open @param {string} secret
 * @param {() => void} onOpen @param {(news: News) => void} onNews
 * @returns {Promise<Ending | undefined>}
 */
function untilLost(open, secret, onOpen, onNews) {
  return new Promise((resolve) => {
    let watchdog = setTimeout(closed, SILENCE);
    const opened = open(secret, { news: take, closed });

    /** @param {News} news */
    function take(news) {
      clearTimeout(watchdog);
      watchdog = setTimeout(closed, SILENCE);
      if (line !== opened) {
        line = opened;
        onOpen();
      }
      if (news.ping === undefined) onNews(news);
      else send({ type: "pong", ping: news.ping, at: performance.now() });
    }

    /** @param {Ending} [ending] */
    function closed(ending) {
      clearTimeout(watchdog);
      line = null;
      opened.close();
      resolve(ending);
    }
  });
}

/** @type {Opener} */
function openSocket(secret, listener) {
  const socket = new WebSocket(`ws://${location.host}/socket/${secret}`);
  socket.onmessage = (event) => listener.news(JSON.parse(event.data));
  socket.onclose = (event) => listener.closed(ENDINGS.get(event.code));
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** One request always waits for news, and each message is posted. @type {Opener} */
function openRequests(secret, listener) {
  const stop = new AbortController();
  let path = "";
  let posted = Promise.resolve();

  /** Under the page's own policy, some browsers give "null" as the `Origin`, which is refused.
   * @param {string} address @param {RequestInit} [options] */
  const request = (address, options) =>
    fetch(address, { referrerPolicy: "strict-origin", signal: stop.signal, ...options });

  /** @param {Ending} [ending] */
  function closed(ending) {
    if (!stop.signal.aborted) listener.closed(ending);
  }

  /** @returns {Promise<Ending | undefined>} */
  async function poll() {
    const opening = await request(`/lines/${secret}`, { method: "POST" });
    if (opening.status === 403) return SEAT_GONE;
    if (opening.status === 429) return { label: "too_many_pages", words: await opening.text() };
    path = (await opening.json()).line;
    for (;;) {
      /** @type {{news: News[], close_code: number}} */
      const { news, close_code } = await (await request(path)).json();
      // As with a socket, a fault in drawing one message is reported and the line stays open.
      for (const one of news) queueMicrotask(() => stop.signal.aborted || listener.news(one));
      if (close_code) return ENDINGS.get(close_code);
    }
  }

  /** A failure is left for the poll to find, which may yet say why. @param {Message} message */
  async function post(message) {
    await request(path, { method: "POST", body: JSON.stringify(message) }).catch(() => {});
  }

  // The server would keep this page's place for some seconds more.
  const hangUp = () =>
    path && request(path, { method: "DELETE", keepalive: true, signal: null }).catch(() => {});
  addEventListener("pagehide", hangUp, { signal: stop.signal });

  poll().then(closed, () => closed());
  return {
    send(message) {
      // Requests can overtake each other. Only a pong may, since a wait would spoil its timing.
      if (message.type === "pong") post(message);
      else posted = posted.then(() => post(message));
    },
    close() {
      stop.abort();
      hangUp();
    },
  };
}

// Draws whatever the server sends. The table, a seat and a guest all get this one page.

import { drawActions } from "./actions.js";
import { patterns } from "./cards.js";
import { drawCommands, takeKey } from "./commands.js";
import { part, redraw } from "./dom.js";
import { connect, isRefused } from "./line.js";
import { moveCards } from "./motion.js";
import { drawCaptions, drawInvitation, drawPhoto, drawStatus } from "./panels.js";
import { pictureOf, welcome } from "./pictures.js";
import { drawSeats } from "./seats.js";
import { label, useWords } from "./words.js";

const SECRET = location.pathname.slice(1);
const AREAS = { picture: "table", seats: "players", actions: "choices", captions: "captions" };

/** @type {Setting} */
let setting;
/** @type {Scene} */
let scene;
let isOnKeys = false;

/** @param {News} news */
function takeNews(news) {
  const before = scene ?? null;
  if (news.seat) {
    remembered((storage) => storage.setItem(SECRET, news.seat?.secret ?? ""));
    location.replace(`/${news.seat.secret}`);
  }
  if (news.setting) takeSetting(news.setting);
  scene = news.scene ?? scene;
  if (!scene) return;
  const hadFocus = part("actions").contains(document.activeElement);
  draw();
  moveCards(before, scene);
  if (isOnKeys && (hadFocus || scene.answers.length) && document.activeElement === document.body) {
    part("actions").querySelector("button")?.focus();
  }
  const hasTurn = (/** @type {Scene | null} */ one) =>
    one?.seats.some((seat) => seat.has_turn && seat.name === one.me);
  if (before && hasTurn(scene) && !hasTurn(before) && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(150);
}

/** @param {Setting} fresh */
function takeSetting(fresh) {
  setting = fresh;
  useWords(setting);
  document.body.dataset.role = setting.role;
  for (const [id, key] of Object.entries(AREAS)) part(id).setAttribute("aria-label", label(key));
}

function draw() {
  const { game, seats, me } = scene;
  const title = game?.title ?? label("welcome");
  const own = seats.find((seat) => seat.name === me)?.label;
  part("title").textContent = own ?? title;
  document.title = [own, title, "voicegm"].filter(Boolean).join(" · ");
  document.body.dataset.game = game ? (game.winners ? "over" : game.name) : "none";
  document.body.dataset.answers = scene.answers.length > 6 ? "many" : "few";
  redraw(part("picture"), [game, game?.winners && seats], () =>
    game ? pictureOf(game, seats) : [welcome()],
  );
  drawStatus(scene, setting);
  drawCommands(() => scene, setting);
  drawSeats(scene, setting);
  drawActions(scene, setting);
  drawPhoto(scene);
  drawInvitation(scene, setting);
  drawCaptions(scene);
}

/** @param {string | null} key */
function takeState(key) {
  document.body.dataset.line = key ?? "open";
  part("notice").textContent = key && label(key);
}

/** A browser may be set to store nothing. @template T @param {(storage: Storage) => T} use */
function remembered(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** A phone that scans the code a second time goes back to the seat that it had. */
async function start() {
  const seat = remembered((storage) => storage.getItem(SECRET));
  if (seat && !(await isRefused(seat))) location.replace(`/${seat}`);
  else connect(SECRET, takeNews, takeState);
}

document.body.append(patterns());
document.addEventListener("pointerdown", () => {
  isOnKeys = false;
});
document.addEventListener("keydown", (event) => {
  isOnKeys ||= event.key === "Tab" || event.key === "Enter";
  if (scene && setting.role === "table") takeKey(event, scene);
});
start();

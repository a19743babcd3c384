// Draws whatever the server sends. The table, a seat and a guest all get this one page.

import { drawActions } from "./actions.js";
import { patterns } from "./cards.js";
import { drawCommands, drawStanding } from "./commands.js";
import { closePanel, drawPanel } from "./dialog.js";
import { part } from "./dom.js";
import { fit } from "./fit.js";
import { takeKey } from "./keys.js";
import { connect, isRefused } from "./line.js";
import { moveCards } from "./motion.js";
import { drawCaptions, drawInvitation, drawStatus } from "./panels.js";
import { drawPicture } from "./pictures.js";
import { drawSeats } from "./seats.js";
import { settle } from "./steady.js";
import { drawVerdict } from "./verdict.js";
import { drawPhoto } from "./voices.js";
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
  const screen = screenOf(scene);
  document.body.dataset.screen = screen;
  document.body.dataset.answers = scene.answers.length > 6 ? "many" : "few";
  document.body.classList.toggle("is-race", Boolean(game?.is_race && !game.shows_how_to_play));
  document.body.classList.toggle("is-recording", setting.is_recording);
  drawPicture(scene);
  drawStatus(scene, setting);
  drawStanding(scene);
  drawCommands(scene, setting);
  drawSeats(scene, setting);
  drawActions(scene, setting);
  drawVerdict(scene);
  drawPhoto(scene, setting);
  drawInvitation(scene, setting);
  drawCaptions(scene, setting);
  drawPanel(scene, setting);
  const isRacing = game?.is_race && !game.winners;
  fit([screen, game?.name, seats.length, scene.answers.length, isRacing || scene.aim]);
  settle(scene.aim);
}

/** @param {Scene} scene */
function screenOf({ game, answers }) {
  if (!game) return answers.some((one) => one.game) ? "games" : "lobby";
  if (game.winners) return "ending";
  return game.shows_how_to_play ? "how-to" : game.is_by_eye ? "search" : "play";
}

/** @param {string | null} key @param {string} [words] for a page that has been sent no labels */
function takeState(key, words) {
  document.body.dataset.line = key ?? "open";
  part("notice").textContent = key && (words ?? label(key));
  if (key) closePanel();
  if (scene) draw();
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
document.addEventListener("redraw", () => scene && draw());
addEventListener("resize", () => scene && draw());
start();

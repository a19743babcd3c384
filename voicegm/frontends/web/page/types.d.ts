// What the server sends. scenes.py and controls.py make it.

/** A joker lacks one half. So does a card that is still being read out. */
interface Card {
  colour: string | null;
  face: string | null;
}

interface Button {
  id: string;
  label: string;
  kind?: string;
  game?: string;
  side?: string;
  player?: string | null;
  place?: Card;
  colour?: string;
}

/** An event of a game's view, with the fields that `--json` gives it. */
interface Fact {
  type: string;
  player?: string;
  card?: Card;
  dice?: Card;
  cards?: number;
  colour?: string;
  face?: string | null;
  unless?: string;
  jokers?: string[];
  players?: string[];
  named?: string | null;
  holder?: string;
}

interface Game {
  name: string;
  title: string;
  is_race: boolean;
  facts: Fact[];
  cue: Fact | null;
  /** Rows of places: the card that belongs there, and the card that lies there. */
  layout: ([Card, Card] | null)[][];
  winners: string[] | null;
  tie_break: Fact | null;
  is_practice: boolean;
  shows_how_to_play: boolean;
  target: number | null;
  undealt: number | null;
  is_by_eye: boolean;
  spread: Lying[];
}

/** In Find It by eye. It has no card while it lies face down. */
interface Lying {
  place: number;
  card: Card | null;
}

/** `cue` and `facts` are what lay on the table when the call was made. */
interface Verdict {
  number: number;
  outcome: "right" | "wrong" | "open";
  is_fresh: boolean;
  event: Fact;
  cue: Fact | null;
  facts: Fact[];
}

interface Rule {
  name: string;
  label: string;
  games: string[];
  values: { id: string; label: string; is_chosen: boolean }[];
  value: string | number | string[][] | null;
  /** For a rule that has no list of values: the button that has the game master ask. */
  asks: string | null;
}

interface Form {
  rules: Rule[];
  /** Each one's value, its least and its most. */
  dials: Record<string, number[]>;
  has_commentary: boolean;
}

interface Records {
  wins: { player: string; games: number }[];
  fastest: { player: string; seconds: number } | null;
  closest: { player: string; second: string; seconds: number } | null;
}

interface Held {
  card: Card;
  moves: Button[];
}

/** A panel is drawn anew whenever its `data` changes. */
interface PanelContent {
  kind: string;
  title: string;
  data: unknown;
  draw: () => Child[];
}

interface Seat {
  name: string;
  label: string;
  is_computer: boolean;
  is_young: boolean;
  head_start: number;
  owes: number;
  cards: number | null;
  points: number | null;
  has_turn: boolean;
  sits_out: boolean;
  has_phone: boolean;
  is_here: boolean | null;
  buzzers: Button[];
  key: { letter: string; button: string } | null;
}

interface Hand {
  /** Null with real cards, where any card that fits may be called. */
  player: string | null;
  cards: Held[];
  moves: Button[];
}

interface Photo {
  number: number;
  starters: { player: string; onset: number; head_start: number }[];
  is_dead_heat: boolean;
}

interface Scene {
  status: "speaking" | "listening" | "paused" | "wait" | "go";
  captions: { number: number; text: string }[];
  heard: { player: string | null; words: string } | null;
  photo: Photo | null;
  game: Game | null;
  me: string | null;
  seats: Seat[];
  hand: Hand | null;
  /** It changes whenever a press would come to mean something else. */
  aim: number;
  verdict: Verdict | null;
  objections: Button[];
  /** The button for each place of the spread that this viewer may touch. */
  places: Record<number, string>;
  has_panel_open: boolean;
  question: string | null;
  /** These three are sent only to the table's page. */
  menu?: { saved: string[]; picked: string[] | null };
  form?: Form | null;
  records?: Records;
  answers: Button[];
  commands: Button[];
  whisper: string | null;
  wants_name: boolean;
  has_no_limit: boolean;
  /** This guest waits for the table to give it a seat. */
  is_asking: boolean;
}

interface Invitation {
  address: string;
  code: string;
  squares: string[];
}

interface Setting {
  role: "table" | "seat" | "guest";
  language: string;
  labels: Record<string, string>;
  terms: Record<string, string>;
  cards: Record<string, string>;
  has_microphone: boolean;
  is_typed: boolean;
  is_recording: boolean;
  invitation: Invitation | null;
}

interface News {
  ping?: number;
  setting?: Setting;
  scene?: Scene;
  seat?: { secret: string };
}

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;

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
  group?: string;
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
}

interface Seat {
  name: string;
  label: string;
  is_computer: boolean;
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
  cards: { card: Card; moves: Button[] }[];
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

interface Row {
  title: string;
  is_flagged: boolean;
  label: string | null;
}

interface Onset {
  player: string;
  onset: number;
}

interface Answer {
  verdict?: string;
  player?: string;
  phrase?: string;
}

interface RaceSheet extends Row {
  kind: "race";
  taken: string;
  players: string[];
  phrases: string[];
  guess: Answer | null;
  onsets: Onset[];
  are_placed: boolean;
}

interface SaySheet extends Row {
  kind: "say";
  taken: string;
  offered: string[];
  words: string | null;
}

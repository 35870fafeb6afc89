// The JSON that the referee puts in a page, as grid.rs, replays.rs and games.rs write it.
// Text in it is already printable, and must still only ever be set as text.

export interface GridData {
  marks: Record<string, { sign: string; tone: string }>;
  solvers: string[];
  cases: Row[];
  replays: { starts: Start[]; tracks: Step[][]; stories: Story[] };
}

export interface Row {
  id: string;
  dice: number;
  optimal: number | null;
  results: (Entry | null)[];
}

export type Entry = [verdict: string, story: number | null, cost: Cost | null];
export type Cost = [cpuMilliseconds: number, cpu: string, wall: string, memory: string];

export interface Story {
  start: number;
  answer: number;
  shortest: number;
  refused?: [die: number, direction: number];
  failedRoll?: number;
  rolls: number | null;
  message: string;
  stderr?: string;
}

/** A group has a bit for each die that Rossi can walk to. */
export interface Start {
  dice: [cell: number, six: number][];
  rossi: number;
  group: number;
}

export type Step = [die: number, direction: number, cell: number, six: number, group: number];

export interface Game {
  number: number;
  seed: string;
  players: [string, string];
  ending: string;
  isForfeit: boolean;
  outcome: string;
  opening: Piece[];
  turns: Turn[];
  stderr: string;
}

/** Faces are top, front, bottom, back, left and right. */
export type Piece = [owner: number, cell: number, faces: number[]];

/** An invalid move has no faces, and a path only as far as the die got. */
export type Turn = [
  line: string,
  path: number[],
  faces: number[] | null,
  isCapture: boolean,
  time: string,
  percentOfLimit: number,
];

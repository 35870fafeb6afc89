// The JSON that film.rs puts in a page.

export interface Game {
  number: number;
  seed: string | null;
  /** The indices of the bots, from the one that moved first. */
  players: [number, number];
  winner: number | null;
  ending: string;
  /** The turn that lost the game follows the last move, unless it is an invalid one. */
  forfeit: { turn: number; limit: string } | null;
  outcome: string;
  opening: Piece[];
  turns: Turn[];
  stderr: string;
  stderrByTurn?: Record<number, string>;
  review?: Opinion[];
}

/** The reference's view after one move. The lead is the first player's, in dice. */
export interface Opinion {
  lead: number;
  words: string;
  mistake: string | null;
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

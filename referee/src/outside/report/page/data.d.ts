// The JSON that film.rs puts in a page.

export interface Game {
  number: number;
  seed: string | null;
  /** The index of the bot in each seat. */
  players: number[];
  /** Empty if the referee gave no result. */
  ranks: number[];
  forfeits: [seat: number, turn: number | null][];
  ending: string;
  outcome: string;
  turns: Turn[];
  log: string;
  command: string;
}

export type Turn = [seat: number, input: string, output: string, stderr: string, time: string];

// The JSON that list.rs puts in a page, and what the list needs of each game's own.

export interface Tournament {
  bots: Bot[];
  /** With those that the page does not hold. */
  gamesPlayed: number;
  /** Whether its reader has the file with all of the games, as a student has not. */
  isForOwner: boolean;
}

export interface Bot {
  name: string;
  short: string;
}

export interface ListedGame {
  number: number;
  /** The index of the bot in each seat. */
  players: number[];
  ending: string;
}

/** How a game went for one seat. A lower rank is better. */
export interface Placing {
  rank: number;
  forfeited: boolean;
}

// The JSON that the referee puts in a page, as grid.rs and replays.rs write it.
// Text in it is already printable, and must still only ever be set as text.

export interface GridData<Replays = { stories: Story[] }> {
  marks: Record<string, { sign: string; tone: string }>;
  /** The kinds of change from a baseline. */
  changes: { name: string; look: string }[];
  solvers: string[];
  /** The solvers' names, shortened. */
  headings: string[];
  /** Of the solvers that could not be run at all. */
  problems: Record<number, { message: string; log: string } | undefined>;
  isRanked: boolean;
  cases: Row[];
  replays: Replays;
}

export interface Row {
  id: string;
  results: (Entry | null)[];
}

export type Entry = [verdict: string, story: number | null, cost: Cost | null, change?: number];
export type Cost = [cpuMilliseconds: number, cpu: string, wall: string, memory: string];

export interface Story {
  message: string;
  stderr?: string;
}

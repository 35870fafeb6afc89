// The JSON that replays.rs puts in a page.

import type * as common from "../../../../report/html/scripts/data.js";

export type GridData = common.GridData<{ starts: Start[]; tracks: Step[][]; stories: Story[] }>;

export interface Story extends common.Story {
  start: number;
  answer: number;
  shortest: number;
  refused?: [die: number, direction: number];
  failedRoll?: number;
  /** The legal ones. */
  rolls: number | null;
  /** All of them, if the judge stopped at an illegal one. Old results lack it. */
  rollsGiven?: number;
}

/** A group has a bit for each die that Rossi can walk to. */
export interface Start {
  dice: [cell: number, six: number][];
  rossi: number;
  group: number;
}

export type Step = [die: number, direction: number, cell: number, six: number, group: number];

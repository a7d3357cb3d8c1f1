// The messages between the page and its worker. The page verifies one bundle at
// a time, and hears any number of progress events, then a result or an error.

/** One file, and its path in the bundle. */
export type Entry = { path: string; file: File };

/** The files under test. They are loose unless they were given as one folder. */
export type Bundle = { entries: Entry[]; loose: boolean };

/** A bundle is offered in parts. To verify takes all that was offered since the last time. */
export type Request = { type: "offer"; entries: Entry[] } | { type: "verify"; loose: boolean };

export type Progress = { done: number; total: number };

/** The report is the exact JSON that the command prints. */
export type Result = { report: Blob; summary: Summary };

export type Reply =
  | { type: "progress"; progress: Progress }
  | { type: "result"; result: Result }
  | { type: "error"; message: string };

/** Mirrors summary in wasm/verify.go. */
export type Summary = {
  review: Review;
  documents: DocumentSummary[];
  digest: string;
  files: number;
  bytes: number;
  /** The number of files that have each status. */
  statuses: Record<string, number>;
  leftOut?: string[];
};

/** Mirrors core.Review, the source of every word about the verdict. */
export type Review = {
  verdict: "pass" | "qualified" | "unproven" | "fail";
  meaning: string;
  headline: string;
  caveat: string;
  tally: string;
  groups: Group[] | null;
};

export type Group = {
  id: string;
  level: "failure" | "reservation" | "warning" | "note" | "allowed";
  title: string;
  remedy: string;
  items: Item[] | null;
};

export type Item = { file: string; line: number; message: string };

/** Mirrors a summary in the report. */
export type DocumentSummary = {
  file: string;
  title: string;
  shows: string;
  facts?: { name: string; value: string }[];
  limits?: string[];
};

// The messages between the page and its worker. The page verifies one bundle at
// a time, and may then ask about the result until it verifies another.

import type { MarkedWriteUp, WriteUp } from "./ui/writeup/marked.js";

/** One file and its path. `added` marks a file that the user added to a folder or an archive afterwards. */
export type Entry = { path: string; file: File; added?: boolean };

/** A text that the user gave, and what to call it in a message. */
export type Named = { name: string; text: string };

/** The settings that make up the policy. Mirrors trust in wasm/trust.go. */
export type Trust = {
  policy?: Named | undefined;
  root?: Named | undefined;
  keys: Named[];
  identities: (Named & { repository: string })[];
  expect: string[];
  allow: string[];
};

/** The files under test. `loose` is true if none of them came in a folder. */
export type Bundle = { entries: Entry[]; loose: boolean; trust: Trust };

export type Form = "json" | "markdown" | "html";

/** Each request and its reply. `verify` and `compare` use the files that were offered since the last of either. */
export type Questions = import("./service/questions.js").RecordQuestions & {
  verify: { request: { loose: boolean; trust: Trust }; reply: Answer };
  compare: { request: { loose: boolean; trust: Trust }; reply: Comparison };
  write: { request: { form: Form; all?: boolean }; reply: Blob };
  open: { request: { report: string }; reply: Answer };
  /** Tells which setting a text could be used as. The name is empty for a pasted text. */
  recognise: {
    request: Named;
    reply: { suits?: "digest" | "key" | "policy" | "root"; fingerprints: string[]; checksums?: string[] };
  };
  /** Fails for an allowance that is malformed, or that matches no file of the report. */
  tryAllowance: { request: { allowance: string }; reply: boolean };
  sha256: { request: { file: File }; reply: string | undefined };
  policy: { request: { trust: Trust }; reply: Blob };
  view: { request: Place & { first: number; count: number }; reply: FileView };
  mark: { request: { path: string }; reply: MarkedWriteUp };
};

export type Question = {
  [T in keyof Questions]: { type: T; id: number } & Questions[T]["request"];
}[keyof Questions];

export type Request = Question | { type: "offer"; entries: Entry[] };

export type Progress = { done: number; total: number };

export type Reply =
  | { type: "progress"; progress: Progress }
  | { type: "reply"; id: number; value: unknown }
  | { type: "error"; id: number; message: string };

/** What the page shows of a report. Mirrors answer in wasm/answer.go, which describes the fields. */
export type Answer = {
  review: Review;
  totals: number[];
  summaries: Summary[];
  map: Voucher[];
  bundle: { digest: string; files: number; bytes: number };
  files: { paths: string; shares: string };
  leftOut: string[];
  missing: Record<string, string>;
  isArchive: boolean;
  writeUps: WriteUp[];
};

/** Mirrors the reply in wasm/compare.go. */
export type Comparison = {
  sections: { title: string; lines: string[]; more: number }[];
  notes: string[];
  text: string;
};

/** Mirrors core.Review, the source of every word about the verdict. */
export type Review = {
  verdict: "pass" | "qualified" | "unproven" | "fail";
  meaning: string;
  headline: string;
  caveat: string;
  tally: string;
  figures: string;
  coverage: Share[];
  groups: Group[];
  notes: string[];
  missing: string[];
};

/** The files that have one status: one segment of the coverage bar. */
export type Share = { status: string; label: string; meaning: string; files: number; isOutside?: boolean };

/** The problems or notes of one kind. */
export type Group = {
  id: string;
  level: "failure" | "reservation" | "warning" | "note" | "allowed";
  title: string;
  remedy: string;
  items: Item[];
  isFolded?: boolean;
};

export type Item = {
  file: string;
  line: number;
  message: string;
  about?: string;
  subject?: string;
  allowance?: string;
  history?: { sentence: string; changes?: string[] };
  status?: string;
  figure?: Place;
  data?: Place;
};

/** A line or a column is 0 where it is unknown. For a value computed from several rows, `field` names the one used. */
export type Place = { file: string; line: number; column: number; field?: string };

/** A signature or an expected checksum that applies to a file, perhaps `through` checksum lists. */
export type Backer = { status: string; sentence: string; through: string[] };

/** Mirrors a summary in the report. */
export type Summary = {
  file: string;
  title: string;
  shows: string;
  facts?: { name: string; value: string }[];
  limits?: string[];
  tables?: Table[];
};

export type Table = {
  title: string;
  unit: string;
  row_title: string;
  column_title: string;
  columns: string[];
  rows: { label: string; cells: string[] }[];
  floor?: string;
};

/** A signature, checksum or checksum list, with the files that it covers. Mirrors core.Voucher. */
export type Voucher = {
  kind: string;
  title: string;
  isFile: boolean;
  standing: string;
  leaves: { status: string; label: string; examples: string[]; count: number }[];
  vouchers: Voucher[];
};

/** Mirrors core.FileView. */
export type FileView = Share & {
  bytes: number;
  sha256: string;
  backers: Backer[];
  claims: Item[];
  firstLine: number;
  lines: string[];
  more: boolean;
  value?: { before: string; text: string; after: string };
  elsewhere: boolean;
};

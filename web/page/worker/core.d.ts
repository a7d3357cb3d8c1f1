// The messages between the worker and the Go program in wasm/.

/** What the core asks of the browser. Files go by their place in the job's list. */
export type Host = {
  /** Some bytes from the offset on; none only at the end of the file. */
  read(index: number, offset: number): Uint8Array | Promise<Uint8Array>;
  /** The digest of a file that was offered as hashed. */
  sha256(index: number): Uint8Array | Promise<Uint8Array>;
  /** The SHA-256 of some bytes; absent where the browser has none to offer. */
  digest: ((bytes: BufferSource) => Promise<Uint8Array>) | undefined;
  progress(done: number, total: number): void;
};

/** Mirrors job in wasm/verify.go. */
export type Job = { files: { path: string; size: number; hashed: boolean }[]; loose: boolean };

/** A Job goes in and a Summary comes out, both as JSON. */
export type Core = (request: {
  type: "verify";
  job: string;
  host: Host;
}) => Promise<{ report: Uint8Array<ArrayBuffer>; summary: string }>;

declare global {
  var assayCore: Core;
}

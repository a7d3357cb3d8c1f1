// The messages between the worker and the Go program in wasm/.

import type { Question } from "../protocol.js";
import type { Sha256 } from "./kernel.js";

/** The functions through which the core uses the browser. A file is identified by its index in the job's list. */
export type Host = {
  /** Some bytes from the offset on; none only at the end of the file. */
  read(index: number, offset: number): Uint8Array | Promise<Uint8Array>;
  /** The digest of a file that was offered as hashed. */
  sha256(index: number): Uint8Array | Promise<Uint8Array>;
  /** Starts a SHA-256 in the SIMD kernel. It is undefined in a browser that cannot run the kernel. */
  newHash: (() => Sha256) | undefined;
  /** Passes JSON to the program in wasm/sigstore, and back. */
  sigstore(question: string): Promise<string>;
  /** The same for wasm/detached, which calls next for each block of the signed file. */
  detached(question: string, next: () => Promise<Uint8Array>): Promise<string>;
  progress(done: number, total: number): void;
};

/** The job is that of wasm/verify.go, as JSON. Other questions go in as the page asked them. */
export type CoreRequest =
  | { type: "verify" | "compare"; job: string; host: Host }
  | Exclude<Question, { type: "verify" | "compare" | "sha256" }>;

/** A file to save is returned as bytes, the pieces of a tar as a list of them, and anything else as JSON. */
export type Core = (
  request: CoreRequest,
) => Promise<string | Uint8Array<ArrayBuffer> | Uint8Array<ArrayBuffer>[]>;

declare global {
  var assayCore: Core;
  var assayDetached: Host["detached"];
  var assaySigstore: (question: string) => string | undefined;
}

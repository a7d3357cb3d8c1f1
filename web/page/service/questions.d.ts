// What the page asks the core about a recorded verification.

import type { Trust } from "../protocol.js";

export type RecordQuestions = {
  /** Returns the headers and padding of a tar: one piece to go before each file, and one after the last. */
  glue: { request: { files: { path: string; size: number }[] }; reply: Uint8Array<ArrayBuffer>[] };
  /** Compares the latest report with a recorded one. The policy is the service's, or empty. */
  contrast: {
    request: {
      report: string;
      policy: string;
      given: { trust: Trust; added: string[]; receiptDigest: string };
    };
    reply: Contrast;
  };
  /** Fails unless the key signed the receipt, and the receipt is for that result and that report. */
  receipt: {
    request: { receipt: string; key: string; result: string; report: string };
    reply: { signer: string; verdict: string; time: string };
  };
};

/** Mirrors contrast in wasm/contrast.go. */
export type Contrast = {
  verdict: string;
  isSameFiles: boolean;
  changed: PathList;
  missing: PathList;
  extra: PathList;
  apart: PathList;
  reasons: string[];
};

export type PathList = { paths?: string[]; total: number };

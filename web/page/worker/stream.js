// Reads a file of any size from start to end, in constant memory.

import { MiB, readAll } from "./read.js";

const PIECE = 2 * MiB;
const STALL_MS = 2000;

/** WebKit's stream may read a whole file into memory, however slowly it is used. No test of a feature shows that. */
const IS_WEBKIT = navigator.userAgent.includes("AppleWebKit/") && !navigator.userAgent.includes("Chrome/");

/**
 * Chromium may collect a reader that only its own pending read refers to, and that read never ends.
 * @type {Set<ReadableStreamBYOBReader>}
 */
const reachable = new Set();

/**
 * @param {Blob} file
 * @param {(piece: Uint8Array) => void | Promise<void>} use must not keep the piece once it is done
 */
export async function eachPiece(file, use) {
  // If the stream ends early, the rest is read in slices, whose errors have a message for the user.
  const streamed = await streamInto(file, use);
  if (streamed > file.size) throw new Error("it has grown since you chose it. Choose it again.");
  for (let at = streamed; at < file.size; at += PIECE) await use(await readAll(file.slice(at, at + PIECE)));
}

/**
 * Streams a file through two reused buffers, which is the fastest way. It returns the number of bytes read.
 * @param {Blob} file
 * @param {(piece: Uint8Array) => void | Promise<void>} use
 */
async function streamInto(file, use) {
  const reader = readerOf(file);
  if (!reader) return 0;
  reachable.add(reader);
  let at = 0;
  let spare = new ArrayBuffer(PIECE);
  let next = readPiece(reader, new ArrayBuffer(PIECE));
  for (let piece = await next; piece?.length; piece = await next) {
    next = readPiece(reader, spare);
    await use(piece);
    at += piece.length;
    spare = piece.buffer;
  }
  reader.cancel().catch(() => {});
  reachable.delete(reader);
  return at;
}

/** @param {Blob} file */
function readerOf(file) {
  if (IS_WEBKIT) return undefined;
  try {
    return file.stream().getReader({ mode: "byob" });
  } catch {
    return undefined; // the browser has no byte streams
  }
}

/**
 * Gives nothing at the end, on an error, or after a stall.
 * @param {ReadableStreamBYOBReader} reader
 * @param {ArrayBuffer} buffer
 * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
 */
function readPiece(reader, buffer) {
  return new Promise((resolve) => {
    const stall = setTimeout(resolve, STALL_MS);
    reader
      .read(new Uint8Array(buffer))
      .then(
        ({ value }) => resolve(value),
        () => resolve(undefined),
      )
      .finally(() => clearTimeout(stall));
  });
}

// Files of any size, read in blocks. The few that are held serve the many small
// reads of a zip archive, and the next is fetched while the core works on this one.

import { Prefetch } from "./prefetch.js";
import { MiB, readAll } from "./read.js";

const BLOCK = 2 * MiB;
const BLOCKS_HELD = 16;

export class Blocks {
  /** @type {{ file: File, start: number, bytes: Prefetch<Uint8Array> }[]} least recently used first */
  #held = [];

  /**
   * Gives the bytes from the offset to the end of its block.
   * @param {File} file
   * @param {number} offset
   */
  read(file, offset) {
    const start = offset - (offset % BLOCK);
    const block = this.#fetch(file, start);
    // Of most files only the beginning is read.
    if (start > 0 && start + BLOCK < file.size) this.#fetch(file, start + BLOCK);
    return block.use((bytes) => bytes.subarray(offset - start));
  }

  /**
   * @param {File} file
   * @param {number} start
   */
  #fetch(file, start) {
    const at = this.#held.findLastIndex((block) => block.file === file && block.start === start);
    const [held] = at < 0 ? [] : this.#held.splice(at, 1);
    const block = held ?? { file, start, bytes: new Prefetch(readBlock(file, start)) };
    if (this.#held.push(block) > BLOCKS_HELD) this.#held.shift();
    return block.bytes;
  }
}

/**
 * @param {File} file
 * @param {number} start
 */
function readBlock(file, start) {
  // An empty slice is read without error even where its file is gone.
  return readAll(file.size === 0 ? file : file.slice(start, start + BLOCK));
}

// Small files. A read costs a round trip to the browser's process whatever its
// size, so neighbours are joined into one blob and read before they are asked for.

/** @import { Hashes } from "./hash.js" */
import { Prefetch } from "./prefetch.js";
import { MiB, readAll } from "./read.js";

const BATCH_FILES = 100;
const BATCH_BYTES = MiB;
const BATCHES_AHEAD = 16;
const BATCHES_HELD = 128;

/** @typedef {{ bytes: Uint8Array, sha256: Uint8Array | undefined }} Loaded */
/** @typedef {{ files: File[], bytes: number, started: boolean, held?: Prefetch<Loaded[]> | undefined }} Batch */

/**
 * Answers for the small files while it holds them. Where it answers undefined,
 * the caller reads the file by itself.
 */
export class Batches {
  /** @type {Batch[]} */
  #batches = [];
  /** @type {Map<number, { batch: number, slot: number }>} */
  #places = new Map();
  /** @type {Batch[]} oldest first */
  #held = [];
  #files;
  #hashes;

  /**
   * This must come after the page has sent all files, or the browser's look-ups of them would queue behind the reads.
   * @param {File[]} files in the order in which they will be asked for, roughly
   * @param {Hashes} hashes
   */
  constructor(files, hashes) {
    this.#files = files;
    this.#hashes = hashes;
    for (const [index, file] of files.entries()) this.#add(file, index);
  }

  /**
   * @param {File} file
   * @param {number} index
   */
  #add(file, index) {
    // Joining would hide that a seemingly empty file cannot be read.
    if (file.size === 0 || file.size > BATCH_BYTES) return;
    let batch = this.#batches.at(-1);
    if (!batch || batch.files.length === BATCH_FILES || batch.bytes + file.size > BATCH_BYTES) {
      batch = { files: [], bytes: 0, started: false };
      this.#batches.push(batch);
    }
    this.#places.set(index, { batch: this.#batches.length - 1, slot: batch.files.length });
    batch.files.push(file);
    batch.bytes += file.size;
  }

  /**
   * @param {number} index
   * @param {number} offset
   */
  read(index, offset) {
    return this.#use(index, ({ bytes }) => bytes.subarray(offset));
  }

  /** @param {number} index */
  sha256(index) {
    return this.#use(index, (loaded) => /** @type {Uint8Array} */ (loaded.sha256));
  }

  /**
   * @param {number} index
   * @param {(loaded: Loaded) => Uint8Array} pick
   */
  #use(index, pick) {
    const place = this.#places.get(index);
    if (!place) return undefined;
    this.#readAhead(place.batch);
    return this.#batches[place.batch]?.held?.use((batch) => {
      const loaded = batch[place.slot];
      // A batch that failed is empty. Read singly, only the file at fault fails.
      return loaded
        ? pick(loaded)
        : readAll(/** @type {File} */ (this.#files[index]))
            .then((bytes) => load(bytes, this.#hashes))
            .then(pick);
    });
  }

  /** @param {number} from */
  #readAhead(from) {
    for (const batch of this.#batches.slice(from, from + BATCHES_AHEAD)) {
      if (!batch.started) this.#start(batch);
    }
    for (const batch of this.#held.splice(0, this.#held.length - BATCHES_HELD)) batch.held = undefined;
  }

  /** @param {Batch} batch */
  #start(batch) {
    batch.started = true;
    batch.held = new Prefetch(loadJoined(batch.files, this.#hashes).catch(() => []));
    this.#held.push(batch);
  }
}

/**
 * @param {File[]} files
 * @param {Hashes} hashes
 */
async function loadJoined(files, hashes) {
  const joined = await readAll(new Blob(files));
  let end = 0;
  return Promise.all(
    files.map((file) => {
      end += file.size;
      return load(joined.subarray(end - file.size, end), hashes);
    }),
  );
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Hashes} hashes
 * @returns {Promise<Loaded>}
 */
async function load(bytes, hashes) {
  return { bytes, sha256: await hashes.ofBytes(bytes) };
}

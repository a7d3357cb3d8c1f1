// A worker of the pool: hashes one large file at a time with the kernel.

/** @import { HasherReply } from "./pool.js" */
import { loadKernel } from "./kernel.js";
import { MiB } from "./read.js";
import { eachPiece } from "./stream.js";

const TELL_EVERY = 16 * MiB;

const loading = loadKernel();

addEventListener("message", async (/** @type {MessageEvent<File>} */ { data: file }) => {
  const hash = (await loading)?.();
  if (!hash) return reply({});
  let untold = 0;
  try {
    await eachPiece(file, (piece) => {
      hash.update(piece);
      untold += piece.length;
      if (untold < TELL_EVERY) return;
      reply({ hashed: untold });
      untold = 0;
    });
    reply({ digest: hash.digest() });
  } catch {
    reply({});
  }
});

/** @param {HasherReply} message */
function reply(message) {
  postMessage(message);
}

// A worker of the pool: hashes the large files that it is given, side by side.

/** @import { HasherReply, HasherRequest } from "./pool.js" */
import { loadKernel } from "./kernel.js";
import { loadLanes } from "./lanes.js";
import { MiB } from "./read.js";
import { eachPiece } from "./stream.js";

const REPORT_EVERY = 16 * MiB;

const loading = loadKernel().then((newHash) => newHash && loadLanes(newHash));

addEventListener("message", async (/** @type {MessageEvent<HasherRequest>} */ { data: { id, file } }) => {
  let unreported = 0;
  try {
    const digest = await (await loading)?.digest((update) =>
      eachPiece(file, async (piece) => {
        await update(piece);
        unreported += piece.length;
        if (unreported < REPORT_EVERY) return;
        reply({ id, hashed: unreported });
        unreported = 0;
      }),
    );
    reply({ id, digest });
  } catch {
    reply({ id });
  }
});

/** @param {HasherReply} message */
function reply(message) {
  postMessage(message);
}

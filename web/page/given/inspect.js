// Reads newly given files to find out whether each is a key, a policy or a missing file.
// It never looks into a folder or an archive.

/** @import { Verifier } from "../verifier.js" */
/** @import { Arrival, LastCheck } from "./item.js" */
import { textOf } from "./gather.js";

const LONGEST_TEXT = 1 << 20;
const LARGEST_HASHED = 32 << 20;

/** More files than this are taken to be evidence, since reading each of them twice would be slow. */
const MOST_INSPECTED = 20;

/**
 * @param {Arrival[]} arrivals
 * @param {Verifier} verifier
 * @param {LastCheck} [lastCheck]
 * @returns {Promise<Arrival[]>}
 */
export async function inspected(arrivals, verifier, lastCheck) {
  if (arrivals.length > MOST_INSPECTED) return arrivals;
  return Promise.all(
    arrivals.map(async (arrival) => {
      const file = arrival.isFolder ? undefined : arrival.entries[0]?.file;
      if (!file) return arrival;
      // A file that cannot be read is reported when it is verified.
      const text = arrival.text || (file.size <= LONGEST_TEXT ? await textOf(file).catch(() => "") : "");
      const isHashed = lastCheck && file.size <= LARGEST_HASHED;
      const sha256 = isHashed ? await verifier.ask("sha256", { file }).catch(() => undefined) : undefined;
      const {
        suits: usableAs,
        fingerprints,
        checksums,
      } = await verifier.ask("recognise", {
        name: arrival.isPasted ? "" : arrival.name,
        text,
      });
      if (arrival.isConfirmed) return { ...arrival, fingerprints };
      if (!arrival.isPasted || !usableAs) return { ...arrival, text, sha256, usableAs, fingerprints };
      // The text box asks for a checksum or a key, so the user need not confirm that it is one.
      const name = usableAs === "digest" ? text.trim().replace(/\s+/g, " ") : `pasted ${usableAs}`;
      return {
        name,
        entries: [],
        text,
        usableAs,
        fingerprints,
        checksums,
        isConfirmed: true,
        isPasted: true,
      };
    }),
  );
}

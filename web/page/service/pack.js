// Packs the evidence for upload exactly as it is on the user's disk, so that the receipt matches those files.

/** @import { Item } from "../given/item.js" */
/** @import { Result } from "../verifier.js" */
import { bundleOf, inRole } from "../given/list.js";

/**
 * A pasted text is on no disk, so it is sent only where there is nothing else.
 * @param {Item[]} items
 */
export function itemsToSend(items) {
  const evidence = inRole(items, "evidence");
  const onDisk = evidence.filter(({ isPasted }) => !isPasted);
  return onDisk.length > 0 ? onDisk : evidence;
}

/**
 * Returns a single file as it is, and anything else as a tar. An empty file goes in a tar, since no upload may be empty.
 * @param {Item[]} sent
 * @param {Result} result
 * @returns {Promise<{ name: string, content: Blob }>}
 */
export async function packed(sent, { answer, ask }) {
  const { entries = [], loose } = bundleOf(sent) ?? {};
  const name = sent[0]?.place.split(/[/\\]/).at(-1) || "evidence";
  const [lone] = loose && entries.length === 1 ? entries : [];
  if (lone?.file.size) return { name, content: lone.file };
  const reported = new Set(answer.files.paths.split("\0"));
  const kept = entries.filter(({ path }) => !`/${path}`.includes("/.git/") || reported.has(path));
  const headers = await ask("glue", { files: kept.map(({ path, file }) => ({ path, size: file.size })) });
  return {
    name: `${name}.tar`,
    content: new Blob(headers.flatMap((piece, i) => [piece, kept[i]?.file ?? ""])),
  };
}

/**
 * A browser reports a file that has changed since it was chosen as a broken connection.
 * @param {Item[]} sent
 */
export async function throwIfUnreadable(sent) {
  for (const { path, file } of bundleOf(sent)?.entries ?? []) {
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`${path} has changed or moved since you chose it. Choose the files again.`);
      });
  }
}

/** @import { Choice } from "./gather.js" */
import { onChoice } from "./ui/intake.js";
import { showError, showProgress, showResult, showWorking } from "./ui/stage.js";
import { Verifier } from "./verifier.js";

const verifier = new Verifier();
let current = new AbortController();

onChoice(verify);

/**
 * Verifies a bundle in place of whatever was under way or on show.
 * @param {Choice | Promise<Choice>} choosing
 */
async function verify(choosing) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  showWorking();
  try {
    const { name, bundle } = await choosing;
    const result = await verifier.verify(bundle, signal, (progress) => showProgress(name, progress));
    showResult(name, result);
  } catch (error) {
    if (!signal.aborted) showError(error instanceof Error ? error.message : String(error));
  }
}

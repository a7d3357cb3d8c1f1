// Gives an open dialog an entry in the browser's history, so that Back closes it and Forward opens it again.
// The entry has the page's own address, so the part after # never changes.

export class DialogHistory {
  #dialog;
  /** Identifies the current history entry. Those of an earlier report or visit must not open the dialog. */
  #entry = 0;
  /** @type {(() => void) | undefined} */
  #reopen;
  /** Going back takes a moment, in which no new entry may be made. */
  #isLeaving = false;

  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    this.#dialog = dialog;
    dialog.addEventListener("close", () => this.#matchDialog());
    addEventListener("popstate", () => {
      if (this.#isLeaving) {
        this.#isLeaving = false;
        this.#matchDialog();
      } else if (this.#isAtEntry()) this.#reopen?.();
      else dialog.close();
    });
  }

  /** @param {() => void} reopen shows again what the dialog has just been opened with */
  opened(reopen) {
    this.#reopen = reopen;
    this.#matchDialog();
  }

  /** What the dialog showed is gone, so Forward must not bring it back. */
  forget() {
    this.#reopen = undefined;
  }

  #isAtEntry() {
    return history.state?.dialog === this.#entry;
  }

  #matchDialog() {
    if (this.#isLeaving || this.#dialog.open === this.#isAtEntry()) return;
    if (this.#dialog.open) {
      this.#entry = Math.random();
      history.pushState({ dialog: this.#entry }, "");
    } else {
      this.#isLeaving = true;
      history.back();
    }
  }
}

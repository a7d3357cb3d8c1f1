// wasm_exec.js is Go's runtime support. It is copied from the toolchain at build time.

export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    /** Settles when the program exits. */
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}

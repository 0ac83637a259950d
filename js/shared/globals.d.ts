/** Go's wasm_exec.js, which the build takes from the toolchain that compiles the modules. */
declare module 'go-runtime';
declare module '*.css';

declare class Go {
  importObject: WebAssembly.Imports;
  _scheduledTimeouts: Map<number, number>;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare var __holdfastReady: ((...entries: ((id: number) => void)[]) => void) | undefined;
declare var __holdfastBridge: { handle(type: unknown, payload?: unknown, accessToken?: unknown): Promise<unknown> };
/** Runs one of the content script's methods. Absent until the script has been injected. */
declare var __holdfastFrame: ((method: string, argument: string) => string | Promise<string>) | undefined;

// Loads a Go module, and carries strings to and from it. internal/jshost is the other side.
import 'go-runtime';
import { describe, Failure, failedReply } from './failure';

/** A function that Go may call. `signal` gives the signal of Go abandoning the call. */
export type HostFunction = (args: string[], signal: () => AbortSignal) => string | Promise<string>;

export interface Module {
  /** Resolves to the reply to an envelope. It never rejects. */
  request(envelope: string): Promise<string>;
  stop(): void;
}

type Settle = (id: number, text: string, errorName?: string) => void;

export async function loadModule(file: string, functions: Record<string, HostFunction>, onExit: () => void): Promise<Module> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(chrome.runtime.getURL(file)), go.importObject);
  const replies = new Map<number, (reply: string) => void>();
  const controllers = new Map<number, AbortController>();
  const exitReply = failedReply(new Failure('Internal', 'Holdfast stopped unexpectedly; try again'));
  let entries: { request: (id: number, envelope: string) => void; settle: Settle; stop: () => void } | undefined;
  let lastId = 0;

  function exit() {
    if (!entries) return;
    entries = undefined;
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    for (const reply of replies.values()) reply(exitReply);
    onExit();
  }

  /** A trap, such as a stack overflow, leaves the module unusable. */
  function enter(work: (live: NonNullable<typeof entries>) => void) {
    try {
      if (entries) work(entries);
    } catch (error) {
      console.error(error);
      exit();
    }
  }

  function call(id: number, name: string, ...args: string[]) {
    let result: string | Promise<string>;
    try {
      result = functions[name](args, () => {
        const controller = new AbortController();
        controllers.set(id, controller);
        return controller.signal;
      });
    } catch (error) {
      result = Promise.reject(error);
    }
    if (typeof result === 'string') return result;
    result
      .then(
        (text) => enter((live) => live.settle(id, text)),
        (error) => {
          const { name, message } = describe(error, 'BrowserRefused');
          enter((live) => live.settle(id, message, name));
        },
      )
      .finally(() => controllers.delete(id));
    return undefined;
  }

  globalThis.__holdfastLoader = {
    call,
    abort: (id: number) => controllers.get(id)?.abort(),
    reply(id: number, reply: string) {
      replies.get(id)?.(reply);
      replies.delete(id);
    },
    ready(request: (id: number, envelope: string) => void, settle: Settle, stop: () => void) {
      entries = { request, settle, stop };
    },
  };
  // This runs main until it waits for requests.
  go.run(instance).then(exit, exit);
  globalThis.__holdfastLoader = undefined;
  if (!entries) throw new Failure('Internal', `${file} did not start; reinstall Holdfast`);

  return {
    request: (envelope) =>
      new Promise((resolve) => {
        if (!entries) return resolve(exitReply);
        replies.set(++lastId, resolve);
        enter((live) => live.request(lastId, envelope));
      }),
    stop() {
      enter((live) => live.stop());
      exit();
    },
  };
}

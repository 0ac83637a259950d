// Loads a Go module, and carries strings to and from it. internal/jshost is the other side.
import 'go-runtime';
import { describe, Failure, failedReply } from './failure';
import { stringQueues } from './strings';

/** A function that Go may call. `signal` gives the signal of Go abandoning the call. */
export type HostFunction = (args: string[], signal: () => AbortSignal) => string | Promise<string>;

export interface Module {
  /** Resolves to the reply to an envelope. It never rejects. */
  request(envelope: string): Promise<string>;
  stop(): void;
}

export async function loadModule(file: string, functions: Record<string, HostFunction>, onExit: () => void): Promise<Module> {
  const go = new Go();
  const { fromGo, toGo, imports } = stringQueues(() => instance.exports.mem as WebAssembly.Memory);
  const replies = new Map<number, (reply: string) => void>();
  const controllers = new Map<number, AbortController>();
  const exitReply = failedReply(new Failure('Internal', 'Holdfast stopped unexpectedly; try again'));
  let entries: Record<'request' | 'settle' | 'stop', (id: number) => void> | undefined;
  let lastId = 0;

  function exit() {
    if (!entries) return;
    entries = undefined;
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    for (const reply of replies.values()) reply(exitReply);
    onExit();
  }

  /** A trap, such as a stack overflow, leaves the module unusable. */
  function enter(entry: keyof NonNullable<typeof entries>, id: number, ...strings: string[]) {
    try {
      toGo.push(...strings);
      entries?.[entry](id);
    } catch (error) {
      console.error(error);
      exit();
    }
  }

  function call(id: number) {
    const [name, ...args] = fromGo.splice(0);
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
    if (typeof result === 'string') {
      toGo.push(result);
      return true;
    }
    result
      .then(
        (text) => enter('settle', id, text),
        (error) => {
          const { name, message } = describe(error, 'BrowserRefused');
          enter('settle', id, message, name);
        },
      )
      .finally(() => controllers.delete(id));
    return false;
  }

  function reply(id: number) {
    replies.get(id)?.(fromGo.splice(0)[0]);
    replies.delete(id);
  }

  const holdfast = { ...imports, call, reply, abort: (id: number) => controllers.get(id)?.abort() };
  const { instance } = await WebAssembly.instantiateStreaming(fetch(chrome.runtime.getURL(file)), { ...go.importObject, holdfast });
  globalThis.__holdfastReady = (request, settle, stop) => {
    entries = { request, settle, stop };
  };
  // This runs main until it waits for requests.
  go.run(instance).then(exit, exit);
  globalThis.__holdfastReady = undefined;
  if (!entries) throw new Failure('Internal', `${file} did not start; reinstall Holdfast`);

  return {
    request: (envelope) =>
      new Promise((resolve) => {
        // One of Go's own calls may be what asks, and Go cannot be entered under an import.
        queueMicrotask(() => {
          if (!entries) return resolve(exitReply);
          replies.set(++lastId, resolve);
          enter('request', lastId, envelope);
        });
      }),
    stop() {
      enter('stop', 0);
      exit();
    },
  };
}

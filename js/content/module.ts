// The page's own module, which makes hovering free of messages where the page's policy allows it.
import { Failure, failedReply } from '../shared/failure';
import { post } from '../shared/messaging';
import { loadModule, type Module } from '../shared/module';

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const ATTEMPTS = 3;

let module: Module | undefined;
let refused = false;

/** A message fails without a reply when the worker is stopped under it. The next wakes a new one. */
export async function persistently<T>(send: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof Failure || attempt === ATTEMPTS) throw error;
    }
  }
}

/** A refusal may send the site a policy report, so there is one attempt a page. */
export async function load(): Promise<boolean> {
  if (module || refused) return !refused;
  try {
    await WebAssembly.compile(EMPTY_MODULE);
    module = await loadModule(
      'content.wasm',
      {
        callFrame: ([method, argument]) => (__holdfastFrame as NonNullable<typeof __holdfastFrame>)(method, argument),
        sendToWorker: ([envelope]) => persistently(() => post(JSON.parse(envelope))),
      },
      () => {
        module = undefined;
      },
    );
  } catch {
    refused = true;
  }
  return !refused;
}

/** The module's reply to a message from the worker or the overlay. */
export function request(message: { type: string; payload: unknown }): Promise<string> {
  const envelope = JSON.stringify({ ...message, sender: { origin: 'extension' } });
  return module?.request(envelope) ?? Promise.resolve(failedReply(new Failure('NoModule')));
}

export const unload = () => module?.stop();

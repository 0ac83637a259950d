// The facts by which internal/frames matches a frame element to its frame.
import type { FramesGreeting } from '../shared/protocol';

const GREETING_PATIENCE_MS = 500;
const LISTEN_MS = 10_000;

/** The window's index in its parent, or -1 in a shadow root. */
function indexIn(parent: Window, child: Window) {
  for (let index = 0; index < parent.length; index++) if (parent[index] === child) return index;
  return -1;
}

export function addressOf(frame: Window): number[] {
  return frame.parent === frame ? [] : [...addressOf(frame.parent), indexIn(frame.parent, frame)];
}

const windowIn = (id: number) => (__holdfastPort.element(id) as HTMLIFrameElement | undefined)?.contentWindow;

const greetings = new Map<string, Promise<boolean>>();

export const frameMethods = {
  addresses: (ids: number[]) => ids.map(windowIn).map((frame) => (frame ? addressOf(frame) : null)),
  isAt: (address: number[]) => String(addressOf(window)) === String(address),
  listen(nonce: string) {
    const signal = AbortSignal.timeout(LISTEN_MS);
    const greeted = new Promise<boolean>((resolve) => {
      addEventListener('message', (event) => event.isTrusted && event.data === nonce && resolve(true), { signal, capture: true });
    });
    greetings.set(nonce, greeted);
  },
  greet: ({ element, nonce }: FramesGreeting) => windowIn(element)?.postMessage(nonce, '*'),
  heard(nonce: string) {
    const greeted = greetings.get(nonce);
    greetings.delete(nonce);
    if (!addressOf(window).includes(-1)) return false;
    return Promise.race([greeted, new Promise((resolve) => setTimeout(resolve, GREETING_PATIENCE_MS, false))]);
  },
};

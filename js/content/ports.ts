// The frame's end of the ports that the worker opens to it.
import { describe } from '../shared/failure';
import { OWN_MESSAGE } from '../shared/messaging';

const ports = new Set<chrome.runtime.Port>();
let onReceipt: (() => void) | undefined;

export function hangUp() {
  for (const port of ports) port.disconnect();
  ports.clear();
  removeEventListener('pagehide', onLeaving, true);
  onReceipt?.();
}

/** Firefox leaves open the ports of a page in its back-forward cache, and calls meant for the next page would go there. */
const onLeaving = (event: Event) => event.isTrusted && hangUp();

export function serve(port: chrome.runtime.Port, run: (method: string, argument: string) => string | Promise<string>, onClose: () => void) {
  ports.add(port);
  addEventListener('pagehide', onLeaving, true);
  port.onDisconnect.addListener(() => {
    ports.delete(port);
    onReceipt?.();
    onClose();
  });
  port.onMessage.addListener(async ([id, method, argument]: [number, string, string]) => {
    if (id === OWN_MESSAGE) return onReceipt?.();
    let answer: unknown[];
    try {
      answer = [id, await run(method, argument)];
    } catch (error) {
      const { name, message } = describe(error);
      answer = [id, message, name];
    }
    if (ports.has(port)) port.postMessage(answer);
  });
}

/**
 * Sends a picker event over an open port, which is quicker than a message of its own but is lost if the worker stops.
 * Resolves when it has been handled or lost. Without a port there is no promise.
 */
export function sendQuickly(event: unknown): Promise<void> | undefined {
  const port = [...ports].pop();
  return (
    port &&
    new Promise((resolve) => {
      onReceipt = resolve;
      port.postMessage([OWN_MESSAGE, event]);
    })
  );
}

// The content script, injected on demand. It runs the methods that Go calls, in one frame.
import './unclobber';
import '../port/port.js';
import { describe, Failure } from '../shared/failure';
import type { OverlayMarks, OverlayShown, OverlayStance } from '../shared/protocol';
import { frameMethods } from './frames';
import { leaveIfOrphaned, nudge, rightClicked, stance, standDown, take } from './input';
import { draw, recall } from './marks';
import { load, request, unload } from './module';
import { anyShadowRoot } from './shadow';
import * as toolbar from './toolbar';

const IDLE_MS = 60_000;

const methods: Record<string, (argument: never) => unknown> = {
  ...frameMethods,
  load,
  recall,
  rightClicked,
  take: (next: OverlayStance) => take(next.sessionId ? next : undefined),
  isOpen: (sessionId: string) => stance?.sessionId === sessionId,
  show: ({ sessionId, bar }: OverlayShown) => stance?.sessionId === sessionId && toolbar.show(bar),
  draw(all: OverlayMarks[]) {
    for (const marks of all) if (stance || marks.fades) draw(marks);
  },
};
const ports = new Set<chrome.runtime.Port>();
let lastUse = 0;
let idleTimer: number | undefined;

function releaseWhenIdle() {
  leaveIfOrphaned();
  const left = stance?.live ? IDLE_MS : lastUse + IDLE_MS - performance.now();
  idleTimer = left > 0 ? setTimeout(releaseWhenIdle, left) : undefined;
  if (idleTimer) return;
  take(undefined);
  standDown();
  unload();
  __holdfastPort.release();
  hangUp();
}

function hangUp() {
  for (const port of ports) port.disconnect();
  ports.clear();
  removeEventListener('pagehide', onLeaving, true);
}

/** Firefox leaves open the ports of a page in its back-forward cache, and calls meant for the next page would go there. */
const onLeaving = (event: Event) => event.isTrusted && hangUp();

function run(method: string, argument: string): string | Promise<string> {
  if (document.contentType === 'application/pdf') throw new Failure('CannotScript');
  lastUse = performance.now();
  idleTimer ??= setTimeout(releaseWhenIdle, IDLE_MS);
  if (method === 'read') return __holdfastPort.read(JSON.parse(argument));
  if (method === 'request') return request(JSON.parse(argument));
  const result = methods[method](JSON.parse(argument) as never);
  const encode = (value: unknown) => JSON.stringify(value ?? null);
  return result instanceof Promise ? result.then(encode) : encode(result);
}

function serve(port: chrome.runtime.Port) {
  ports.add(port);
  addEventListener('pagehide', onLeaving, true);
  port.onDisconnect.addListener(() => {
    ports.delete(port);
    nudge();
  });
  port.onMessage.addListener(async ([id, method, argument]: [number, string, string]) => {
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

if (!globalThis.__holdfastFrame) {
  globalThis.__holdfastFrame = run;
  __holdfastPort.hasClosedRoot = (element) => anyShadowRoot(element)?.mode === 'closed';
  chrome.runtime.onConnect.addListener(serve);
}

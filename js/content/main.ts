// The content script, injected on demand. It runs the methods that Go calls, in one frame.
import './unclobber';
import '../port/port.js';
import { Failure } from '../shared/failure';
import type { OverlayMarks, OverlayShown, OverlayStance } from '../shared/protocol';
import { echoed } from './echoes';
import { frameMethods } from './frames';
import { leaveIfOrphaned, nudge, rightClicked, stance, standDown, take } from './input';
import { draw, recall } from './marks';
import { load, request, unload } from './module';
import { hangUp, serve } from './ports';
import { anyShadowRoot } from './shadow';
import * as toolbar from './toolbar';

const IDLE_MS = 60_000;

const methods: Record<string, (argument: never) => unknown> = {
  ...frameMethods,
  echoed,
  load,
  recall,
  rightClicked,
  take: (next: OverlayStance) => take(next.sessionId ? next : undefined),
  isOpen: (sessionId: string) => stance?.sessionId === sessionId,
  show({ sessionId, bar, stance: next }: OverlayShown) {
    if (next) take(next);
    if (stance?.sessionId === sessionId) toolbar.show(bar);
  },
  draw(all: OverlayMarks[]) {
    for (const marks of all) if (stance || marks.fades) draw(marks);
  },
};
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

if (!globalThis.__holdfastFrame) {
  globalThis.__holdfastFrame = run;
  __holdfastPort.hasClosedRoot = (element) => anyShadowRoot(element)?.mode === 'closed';
  chrome.runtime.onConnect.addListener((port) => serve(port, run, nudge));
}

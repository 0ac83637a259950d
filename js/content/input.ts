// Takes the person's input from the page, as the stance says, and turns it into events.
import { sentinel, stand } from '../sentinel/sentinel';
import type { OverlayButton, OverlayEvent, OverlayLayer, OverlayStance } from '../shared/protocol';
import { forgetFloaters } from './floaters';
import { addressOf } from './frames';
import { boxOf, layerOf, layersAt } from './layers';
import { erase, eraseAll } from './marks';
import { unload } from './module';
import { nextEventId, reporter, toWorker } from './reports';
import { raise, unmountIfEmpty } from './surface';
import * as toolbar from './toolbar';

/** A press that travels further is a drag or a scroll, not a click. */
const CLICK_SLOP = 12;
const MOTIONS = 'pointermove pointerover pointerout pointerenter pointerleave mousemove mouseover mouseout mouseenter mouseleave'.split(
  ' ',
);
const TOUCHES = ['touchstart', 'touchend'];

export let stance: OverlayStance | undefined;
let listening: AbortController | undefined;
/** The press that we took. Its later events are ours too, even if the stance has changed by then. */
let press: { down: PointerEvent; onBar: boolean; drag?: (to: MouseEvent) => void } | undefined;
/** The last press picked, so a second one in a double click is not meant for the page either. */
let justPicked = false;
const heldKeys = new Set<string>();
let lastHover = '';
let hoveredAt = 0;
let pointer = { x: -1, y: -1 };
/** The arrow keys have moved the cursor, so the page scrolling under a resting pointer must not. */
let steered = false;
let clipboard: string | undefined;

const enqueue = reporter(
  () => stance,
  (sessionId) => stance?.sessionId === sessionId && take(undefined),
);

function report(action: string, more: Partial<OverlayEvent> = {}) {
  if (!stance) return;
  const event = { sessionId: stance.sessionId, visit: stance.visit, id: nextEventId(), time: Date.now(), action, ...more };
  if (action !== 'close') return enqueue(event);
  // Leaving never waits behind a busy picker.
  take(undefined);
  toWorker(event).catch(() => {});
}

/** Wakes the worker for a session that it was working on when it was stopped. */
export const nudge = () => stance?.live && !stance.capture && window === top && report('frameSeen');

const pointedAt = (layers: OverlayLayer[]) => ({ frame: addressOf(window), layers });

function hover({ clientX: x, clientY: y, timeStamp }: PointerEvent) {
  // Entering an element is announced twice, as pointerover and as pointermove.
  if (timeStamp === hoveredAt) return;
  hoveredAt = timeStamp;
  const pointed = pointedAt(layersAt(x, y));
  const key = JSON.stringify(pointed.layers);
  if (key !== lastHover) report('hover', pointed);
  lastHover = key;
}

export function rightClicked(): OverlayEvent | null {
  const { target, x = 0, y = 0 } = sentinel.rightClick ?? {};
  const element = target?.deref();
  if (!(element instanceof Element)) return null;
  const [under, clicked] = [layersAt(x, y), layerOf(element, x, y)];
  return {
    sessionId: '',
    id: nextEventId(),
    time: Date.now(),
    action: 'click',
    ...pointedAt(under.some(({ handle }) => handle === clicked.handle) ? under : [clicked]),
  };
}

function swallow(event: Event) {
  event.stopImmediatePropagation();
  // A cancelled pointerdown would suppress the mousedown whose cancelling keeps the focus in place.
  if (!event.type.startsWith('pointer') && !event.type.startsWith('touch')) event.preventDefault();
}

function activate(button: OverlayButton) {
  if (button.action !== 'copy') return report(button.action, { value: button.value });
  // navigator.clipboard is missing on http pages.
  clipboard = button.value;
  toolbar.relabel(button, Document.prototype.execCommand.call(document, 'copy') ? 'Copied' : 'Not copied');
  clipboard = undefined;
}

function onRelease(up: PointerEvent, { down, onBar }: NonNullable<typeof press>) {
  const { clientX: x, clientY: y } = up;
  if (Math.hypot(x - down.clientX, y - down.clientY) > CLICK_SLOP || up.button !== 0) return;
  const button = toolbar.buttonAt(up);
  if (onBar) return button && activate(button);
  const layers = layersAt(x, y);
  if (layers.length > 0) report(up.shiftKey ? 'exclude' : 'click', pointedAt(layers));
}

function onButton(event: PointerEvent) {
  if (event.type === 'pointerdown') {
    const onBar = toolbar.isOver(event);
    justPicked = press !== undefined && !press.onBar;
    press = onBar || stance?.capture ? { down: event, onBar } : undefined;
    if (press && onBar && !toolbar.buttonAt(event)) press.drag = toolbar.grab(event);
  }
  const taken = press;
  if (justPicked && event.detail > 1 && !taken) return swallow(event);
  // A click that a key caused has no press.
  if (!taken || (event.type === 'click' && event.detail === 0)) return stance?.capture && swallow(event);
  swallow(event);
  if (event.type !== 'pointerup') return;
  taken.drag = undefined;
  onRelease(event, taken);
}

function onKey(event: KeyboardEvent) {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  const action = chord ? undefined : stance?.keys?.[event.key];
  if (event.type === 'keyup' && action === 'pass') setPassing(false);
  if (event.type === 'keyup' && heldKeys.delete(event.code)) return swallow(event);
  const ours = action && (stance?.capture || action === 'pass' || action === 'close');
  if (!ours) {
    // The browser keeps its own shortcuts and scrolling, but the page hears nothing and gets no text.
    if (stance?.capture) event.stopImmediatePropagation();
    if (stance?.capture && event.type === 'keypress') event.preventDefault();
    return;
  }
  swallow(event);
  if (event.type !== 'keydown') return;
  heldKeys.add(event.code);
  steered = true;
  if (action === 'pass') setPassing(true);
  else report(action);
}

/** It takes effect here at once, so that a click right after the key is not lost. */
function setPassing(passing: boolean) {
  if (!stance?.keys?.[' '] || stance.capture !== passing) return;
  take({ ...stance, capture: !passing });
  report(passing ? 'pass' : 'resume');
}

/** Nobody tells a script that its extension was removed or reloaded; it only loses its id. */
export function leaveIfOrphaned() {
  if (!chrome.runtime?.id) take(undefined);
}

function intercept(event: Event) {
  leaveIfOrphaned();
  if (event.type === 'copy') {
    if (clipboard === undefined) return;
    (event as ClipboardEvent).clipboardData?.setData('text/plain', clipboard);
    swallow(event);
  } else if (event.type.startsWith('key')) onKey(event as KeyboardEvent);
  else onButton(event as PointerEvent);
}

function onMotion(event: PointerEvent) {
  if (!event.isTrusted) return;
  leaveIfOrphaned();
  if (event.type === 'pointermove') press?.drag?.(event);
  if (!stance?.capture) return;
  event.stopImmediatePropagation();
  if (event.type === 'pointerout' && !event.relatedTarget) lastHover = '';
  if (event.type !== 'pointermove' && event.type !== 'pointerover') return;
  const { clientX: x, clientY: y } = event;
  steered &&= x === pointer.x && y === pointer.y;
  pointer = { x, y };
  if (event.type === 'pointerover' && noteFrame(event)) return;
  if (!steered && !press?.drag && !toolbar.isOver(event)) hover(event);
}

/** From here on the frame's own script reports the pointer, so it has to be listening. */
function noteFrame(event: Event) {
  if (!(event.composedPath()[0] instanceof HTMLIFrameElement)) return false;
  lastHover = '';
  report('frameSeen');
  return true;
}

/** The back-forward cache may bring the page back, where a picker that was cut short must not go on drawing. */
function onLeaving(event: Event) {
  if (!event.isTrusted) return;
  take(undefined);
  unload();
}

function listen() {
  stand();
  sentinel.intercept = intercept;
  listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  for (const type of MOTIONS) addEventListener(type, onMotion as EventListener, options);
  for (const type of TOUCHES) addEventListener(type, (event) => stance?.capture && swallow(event), options);
  for (const type of ['toggle', 'fullscreenchange']) addEventListener(type, raise, options);
  document.addEventListener('load', (event) => stance?.capture && noteFrame(event), options);
  addEventListener('wheel', () => (steered = false), { ...options, passive: true });
  addEventListener('resize', toolbar.keepInView, options);
  addEventListener('pagehide', onLeaving, options);
  // The key's release goes to another window, unless the focus only moved into one of our frames.
  addEventListener('blur', (event) => event.target === window && window === top && !document.hasFocus() && setPassing(false), options);
}

/** Boxes what the pointer rests on, as a pick that a key started has seen no motion. */
function hoverInPlace() {
  const resting = [...Document.prototype.querySelectorAll.call(document, ':hover')].pop();
  if (!resting || resting instanceof HTMLIFrameElement) return window === window.top && report('hover');
  const { left, top, width, height } = boxOf(resting);
  report('hover', pointedAt([layerOf(resting, left + width / 2, top + height / 2)]));
}

/** Sets the frame's stance. None, or another session's, first removes all that is drawn. */
export function take(next: OverlayStance | undefined) {
  const fresh = next?.sessionId !== stance?.sessionId;
  if (fresh && next?.follows) return;
  stance = next;
  if (fresh) {
    eraseAll();
    toolbar.hide();
    listening?.abort();
    steered = false;
    if (next) listen();
    if (next?.capture) hoverInPlace();
  }
  if (fresh || !next?.capture) {
    lastHover = '';
    forgetFloaters();
  }
  if (!next?.capture) erase('cursor');
  unmountIfEmpty();
}

/** Lets go of the input. It is not done with the stance, because the closing click is still under way then. */
export function standDown() {
  sentinel.intercept = press = undefined;
  heldKeys.clear();
}

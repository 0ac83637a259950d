// The one script that is in every page. Listeners run in the order of their adding, so only by
// being there first can the picker keep a click from the page. It also notes the last right click,
// which the browser does not tell a context menu. It has no observer and no timer.
export interface Sentinel {
  listener?: EventListener;
  /** Set while the overlay wants the input. */
  intercept?: (event: Event) => void;
  rightClick?: { target: WeakRef<EventTarget>; x: number; y: number };
}

const GUARDED = 'pointerdown pointerup mousedown mouseup click dblclick auxclick contextmenu keydown keypress keyup copy';

function plant() {
  const planted: Sentinel = {};
  Object.defineProperty(globalThis, '__holdfastSentinel', { value: planted });
  return planted;
}

export const sentinel: Sentinel = Object.getOwnPropertyDescriptor(globalThis, '__holdfastSentinel')?.value ?? plant();

sentinel.listener ??= (event) => {
  if (!event.isTrusted) return;
  if (event.type === 'contextmenu') {
    const { clientX: x, clientY: y } = event as MouseEvent;
    sentinel.rightClick = { target: new WeakRef(event.composedPath()[0]), x, y };
  }
  sentinel.intercept?.(event);
};

/** Adding the same listener again changes nothing, unless document.open() has removed it. */
export function stand() {
  for (const type of GUARDED.split(' ')) addEventListener(type, sentinel.listener as EventListener, true);
}

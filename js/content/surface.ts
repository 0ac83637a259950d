// The overlay's place in a page: one element, whose closed shadow root holds a layer in the top layer.
import css from './overlay.shadow.css';

const HTML = 'http://www.w3.org/1999/xhtml';

let mounted: { host: HTMLElement; layer: HTMLElement } | undefined;

/** Makes an element. Strings become text, never markup. */
export function make(tag: string, className: string, ...children: (Node | string)[]) {
  const element = Document.prototype.createElementNS.call(document, HTML, tag) as HTMLElement;
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export const isOurs = (element: Element) => element === mounted?.host;

/** The layer to draw in. It is put back if the page has removed it. */
export function surface(): HTMLElement {
  if (!mounted) {
    mounted = { host: make('div', ''), layer: make('div', 'layer') };
    mounted.layer.popover = 'manual';
    mounted.host.attachShadow({ mode: 'closed' }).append(make('style', '', css), mounted.layer);
    __holdfastPort.ignore(mounted.host);
  }
  const { host, layer } = mounted;
  if (!host.isConnected) document.documentElement?.append(host);
  if (host.isConnected && !layer.matches(':popover-open')) layer.showPopover();
  // Undo a CSS zoom on the root, so that our pixels are the viewport's.
  layer.style.zoom = String(1 / (document.documentElement?.currentCSSZoom ?? 1));
  return layer;
}

/** Goes above a dialog, popover or fullscreen element that was opened later. */
export function raise() {
  if (!mounted?.layer.matches(':popover-open')) return;
  mounted.layer.hidePopover();
  surface();
}

export function unmountIfEmpty() {
  if (mounted?.layer.childElementCount) return;
  mounted?.host.remove();
  mounted = undefined;
}

/** The element's shadow root, even a closed one, which only an extension can see. */
export function anyShadowRoot(element: Element): ShadowRoot | null {
  if (!chrome.dom) return (element as { openOrClosedShadowRoot?: ShadowRoot }).openOrClosedShadowRoot ?? null;
  return element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
}

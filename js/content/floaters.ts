// Tooltips, badges and labels that take no pointer and may lie anywhere, far from their parent's box.
const { getBoundingClientRect, animate } = Element.prototype;

/** Finding them reads every element's style, so it is done once each time that the picker takes the input. */
let floaters: Element[] | undefined;

export function forgetFloaters() {
  floaters = undefined;
}

function findIn(root: Document | ShadowRoot): Element[] {
  const { querySelectorAll } = root === document ? Document.prototype : DocumentFragment.prototype;
  const found: Element[] = [];
  for (const element of querySelectorAll.call(root, '*')) {
    const style = getComputedStyle(element);
    const floats = style.pointerEvents === 'none' && (/absolute|fixed/.test(style.position) || element instanceof SVGTextElement);
    if (floats && Reflect.get(Node.prototype, 'textContent', element)?.trim()) found.push(element);
    const shadow: ShadowRoot | null = Reflect.get(Element.prototype, 'shadowRoot', element);
    if (shadow) found.push(...findIn(shadow));
  }
  return found;
}

/** Lets those at the point take the pointer during a hit test. An animation does that without touching the markup. */
export function withFloaters<T>(covers: (box: DOMRect) => boolean, hitTest: (woken: Element[]) => T): T {
  floaters ??= findIn(document);
  const woken = floaters.filter((element) => covers(getBoundingClientRect.call(element)));
  const animations = woken.map((element) => animate.call(element, { pointerEvents: ['auto', 'auto'] }, { duration: 1, fill: 'both' }));
  try {
    return hitTest(woken);
  } finally {
    for (const animation of animations) animation.cancel();
  }
}

// Tooltips, badges and labels that take no pointer and may lie anywhere, far from their parent's box.
import { read } from './read';

/** Finding them reads every element's style, so it is done once each time that the picker takes the input. */
let known: Element[] | undefined;

export function floaters() {
  known ??= findIn(document);
  return known;
}

export function forgetFloaters() {
  known = undefined;
}

export const hasWords = (element: Element) => /\S/.test(read(element, 'textContent') ?? '');

function findIn(root: Document | ShadowRoot): Element[] {
  const { querySelectorAll } = root === document ? Document.prototype : DocumentFragment.prototype;
  const found: Element[] = [];
  for (const element of querySelectorAll.call(root, '*')) {
    const style = getComputedStyle(element);
    const floats = style.pointerEvents === 'none' && (/absolute|fixed/.test(style.position) || element instanceof SVGTextElement);
    if (floats && hasWords(element)) found.push(element);
    const shadow = read(element, 'shadowRoot');
    if (shadow) found.push(...findIn(shadow));
  }
  return found;
}

/** Lets elements take the pointer during a hit test. An animation does that without touching the markup. */
export function withPointer<T>(elements: Element[], hitTest: () => T): T {
  const { animate } = Element.prototype;
  const animations = elements.map((element) => animate.call(element, { pointerEvents: ['auto', 'auto'] }, { duration: 1, fill: 'both' }));
  try {
    return hitTest();
  } finally {
    for (const animation of animations) animation.cancel();
  }
}

// What is under a point. It reports facts; internal/picker decides which element is meant.
import type { OverlayLayer } from '../shared/protocol';
import { floaters, hasWords, withPointer } from './floaters';
import { paints, shows } from './paint';
import { read } from './read';
import { anyShadowRoot } from './shadow';
import { isOurs } from './surface';

const MAX_LAYERS = 16;
const END_SIZE = 12;

export const boxOf = (element: Element) => Element.prototype.getBoundingClientRect.call(element);
const covers = (box: DOMRect, x: number, y: number) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

const isInert = (element: Element) => Element.prototype.closest.call(element, '[inert]') !== null;

/** The elements that take the pointer, front to back, through open shadow roots. */
function stack(root: Document | ShadowRoot, x: number, y: number): Element[] {
  const { elementsFromPoint } = root === document ? Document.prototype : ShadowRoot.prototype;
  return elementsFromPoint.call(root, x, y).flatMap((element) => {
    if (isOurs(element) || Node.prototype.getRootNode.call(element) !== root) return [];
    const shadow = read(element, 'shadowRoot');
    return shadow ? [...stack(shadow, x, y), element] : [element];
  });
}

/** Measuring each row of every long list around the pointer would take frames. What floats over a list stands at an end of it. */
function ends(children: HTMLCollection): Element[] {
  const { slice } = Array.prototype;
  return children.length > 2 * END_SIZE ? [...slice.call(children, 0, END_SIZE), ...slice.call(children, -END_SIZE)] : [...children];
}

/** The descendants at the point that `pointer-events: none` or `inert` hides from the browser's hit test. */
function untouchable(parent: Element, x: number, y: number, covered = false): Element[] {
  const own = read(parent, 'children');
  const children = [...(covered ? ends(own) : own), ...(read(parent, 'shadowRoot')?.children ?? [])].reverse();
  return children.flatMap((child) => {
    const box = boxOf(child);
    const hit = covers(box, x, y);
    if (isOurs(child) || (!hit && box.width > 0 && box.height > 0)) return [];
    const { pointerEvents, display } = getComputedStyle(child);
    if ((pointerEvents !== 'none' && !isInert(child)) || display === 'none') return [];
    return [...untouchable(child, x, y), ...(hit && shows(child) ? [child] : [])];
  });
}

export function layerOf(element: Element, x: number, y: number): OverlayLayer {
  const box = boxOf(element);
  const root = anyShadowRoot(element);
  return {
    handle: __holdfastPort.handleOf(element),
    paints: paints(element),
    size: Math.round(Math.max(box.width, box.height)),
    stretched: !covers(box, x, y),
    closed: root?.mode === 'closed' && root.elementFromPoint(x, y)?.getRootNode() === root,
  };
}

/** The layers front to back. One that takes no pointer is placed by the browser if it has words, and else just before its container. */
export function layersAt(x: number, y: number): OverlayLayer[] {
  const touched = stack(document, x, y).slice(0, MAX_LAYERS);
  const inside = new Map(touched.map((element, depth) => [element, untouchable(element, x, y, depth > 0).slice(0, MAX_LAYERS)]));
  const worded = [...inside.values()].flat().filter((element) => hasWords(element) && !isInert(element));
  const woken = [...worded, ...floaters().filter((element) => covers(boxOf(element), x, y))];
  const { hits, placed } = withPointer(woken, () => ({
    hits: woken.length === 0 ? touched : stack(document, x, y),
    // An !important rule outranks the animation.
    placed: worded.filter((element) => getComputedStyle(element).pointerEvents !== 'none'),
  }));
  const all = hits.filter((hit) => inside.has(hit) || shows(hit));
  const ordered = all.flatMap((element) => [...(inside.get(element) ?? []).filter((child) => !placed.includes(child)), element]);
  return [...new Set(ordered)].slice(0, 2 * MAX_LAYERS).map((element) => layerOf(element, x, y));
}

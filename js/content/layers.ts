// What is under a point. It reports facts; internal/picker decides which element is meant.
import type { OverlayLayer } from '../shared/protocol';
import { withFloaters } from './floaters';
import { anyShadowRoot } from './shadow';
import { isOurs } from './surface';

const MAX_LAYERS = 16;
const END_SIZE = 12;
const PICTURES = new Set(['img', 'canvas', 'video', 'audio', 'iframe', 'embed', 'object', 'progress', 'meter', 'hr']);

// A form's field named "children" hides that property, so read the prototypes'.
const read = <K extends keyof Element>(element: Element, name: K): Element[K] => Reflect.get(Element.prototype, name, element);
export const boxOf = (element: Element) => Element.prototype.getBoundingClientRect.call(element);
const covers = (box: DOMRect, x: number, y: number) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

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
    if ((pointerEvents !== 'none' && !Element.prototype.closest.call(child, '[inert]')) || display === 'none') return [];
    return [...untouchable(child, x, y), ...(hit && shows(child) ? [child] : [])];
  });
}

/** One that shows nothing and takes no clicks is not there for the person. */
const shows = (element: Element) =>
  Element.prototype.checkVisibility.call(element, { opacityProperty: true, visibilityProperty: true }) && paints(element);

const isClear = (color: string) => color === 'none' || /^rgba\(.*, 0\)$/.test(color);

function paints(element: Element) {
  const style = getComputedStyle(element);
  if (style.opacity === '0') return false;
  if (style.backgroundImage !== 'none' || !isClear(style.backgroundColor)) return true;
  if (element instanceof SVGGeometryElement) return !isClear(style.stroke) || (!isClear(style.fill) && style.fillOpacity !== '0');
  if (element instanceof SVGElement) return element.localName !== 'svg' || element.childElementCount > 0;
  const nodes: NodeListOf<ChildNode> = Reflect.get(Node.prototype, 'childNodes', element);
  return PICTURES.has(read(element, 'localName')) || [...nodes].some((node) => node instanceof Text && node.data.trim());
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

const stackWithFloaters = (x: number, y: number) =>
  withFloaters(
    (box) => covers(box, x, y),
    (woken) => stack(document, x, y).filter((hit) => !woken.some((floater) => Node.prototype.contains.call(floater, hit)) || shows(hit)),
  );

export const layersAt = (x: number, y: number): OverlayLayer[] =>
  stackWithFloaters(x, y)
    .slice(0, MAX_LAYERS)
    .flatMap((element, depth) => [
      ...untouchable(element, x, y, depth > 0)
        .slice(0, MAX_LAYERS)
        .map((child) => ({ ...layerOf(child, x, y), untouchable: positionOf(child, element) })),
      layerOf(element, x, y),
    ]);

/** The position of the outermost box between an element and its ancestor. */
function positionOf(element: Element, ancestor: Element) {
  let position = 'static';
  for (let at: Element | null = element; at && at !== ancestor; at = Reflect.get(Node.prototype, 'parentElement', at)) {
    const style = getComputedStyle(at);
    if (Number(style.zIndex) < 0) return 'static';
    if (style.position !== 'static') position = style.position;
  }
  return position;
}

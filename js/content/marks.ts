// Boxes around elements. They follow scrolling and layout for as long as any is shown.
import type { OverlayMarks } from '../shared/protocol';
import { boxOf } from './layers';
import { make, surface, unmountIfEmpty } from './surface';

const FADE_MS = 2500;
const FOLLOW_MS = 150;
const GAP = 6;
const LABEL_HEIGHT = 25;

interface Group {
  elements: Element[];
  boxes: HTMLElement;
  label?: HTMLElement;
  fade?: number;
  memo: unknown;
}

const groups = new Map<string, Group>();
let following: AbortController | undefined;
let frame = 0;

/** All measuring comes before any drawing, or the browser would lay the page out again in between. */
function measure(elements: Element[]) {
  const [width, height] = [innerWidth, innerHeight];
  const seen = elements.map(boxOf).filter((r) => r.width + r.height > 0 && r.bottom > 0 && r.right > 0 && r.top < height && r.left < width);
  return { seen, height };
}

function place({ boxes, label }: Group, { seen, height }: ReturnType<typeof measure>) {
  while (boxes.childElementCount > seen.length) boxes.lastElementChild?.remove();
  for (const [i, { left, top, width, height }] of seen.entries()) {
    const box = (boxes.children[i] ?? boxes.appendChild(make('div', 'box'))) as HTMLElement;
    Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }
  if (!label) return;
  label.hidden = seen.length === 0;
  if (label.hidden) return;
  const [{ left, top, bottom }] = seen;
  const y = [top - LABEL_HEIGHT - GAP, bottom + GAP].find((at) => at >= 0 && at + LABEL_HEIGHT <= height) ?? Math.max(top, 0) + GAP;
  // In a translation, a percentage is of the label's own width.
  label.style.translate = `clamp(0px, ${left}px, 100cqw - 100% - ${GAP}px) ${y}px`;
}

function placeSoon() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    for (const group of groups.values()) place(group, measure(group.elements));
  });
}

function follow() {
  following = new AbortController();
  const { signal } = following;
  const timer = setInterval(placeSoon, FOLLOW_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  for (const type of ['scroll', 'resize']) addEventListener(type, placeSoon, { signal, capture: true, passive: true });
}

function remove(kind: string) {
  const group = groups.get(kind);
  clearTimeout(group?.fade);
  group?.boxes.remove();
  group?.label?.remove();
  groups.delete(kind);
}

export function erase(kind: string) {
  remove(kind);
  if (groups.size > 0) return;
  following?.abort();
  following = undefined;
}

export const recall = (kind: string) => groups.get(kind)?.memo;

export function eraseAll() {
  for (const kind of groups.keys()) erase(kind);
}

export function draw({ kind, elements: ids, label, note, reveal, fades, memo }: OverlayMarks) {
  const elements = (ids ?? []).flatMap((id) => __holdfastPort.element(id) ?? []);
  if (elements.length === 0) {
    erase(kind);
    return unmountIfEmpty();
  }
  if (reveal) bringIntoView(elements[0]);
  const measured = measure(elements);
  const layer = surface();
  remove(kind);
  const group: Group = { elements, memo, boxes: make('div', `boxes ${kind}`) };
  layer.append(group.boxes);
  if (label) group.label = layer.appendChild(make('div', 'label', make('code', '', label), make('span', '', note ?? '')));
  if (fades) group.fade = setTimeout(() => draw({ kind, elements: null }), FADE_MS);
  groups.set(kind, group);
  place(group, measured);
  if (!following) follow();
}

function bringIntoView(element: Element) {
  const { top, bottom, height } = boxOf(element);
  if (height > innerHeight && bottom > 0 && top < innerHeight) return;
  const block = bottom < 0 || top > innerHeight ? 'center' : 'nearest';
  Element.prototype.scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
}

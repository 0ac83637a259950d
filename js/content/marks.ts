// Boxes around elements. They follow scrolling and layout for as long as any is shown.
import type { OverlayMarks } from '../shared/protocol';
import { boxOf } from './layers';
import { make, surface, unmountIfEmpty } from './surface';

const FADE_MS = 2500;
const FOLLOW_MS = 150;
const GAP = 6;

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

function place({ elements, boxes, label }: Group) {
  const seen = elements
    .map(boxOf)
    .filter((r) => r.width + r.height > 0 && r.bottom > 0 && r.right > 0 && r.top < innerHeight && r.left < innerWidth);
  while (boxes.childElementCount > seen.length) boxes.lastElementChild?.remove();
  for (const [i, { left, top, width, height }] of seen.entries()) {
    const box = (boxes.children[i] ?? boxes.appendChild(make('div', 'box'))) as HTMLElement;
    Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }
  if (!label) return;
  label.hidden = seen.length === 0;
  if (label.hidden) return;
  const [{ left, top, bottom }] = seen;
  const { offsetWidth, offsetHeight } = label;
  const y = [top - offsetHeight - GAP, bottom + GAP].find((at) => at >= 0 && at + offsetHeight <= innerHeight) ?? Math.max(top, 0) + GAP;
  Object.assign(label.style, { left: `${Math.max(0, Math.min(left, surface().clientWidth - offsetWidth - GAP))}px`, top: `${y}px` });
}

function placeSoon() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    for (const group of groups.values()) place(group);
  });
}

function follow() {
  following = new AbortController();
  const { signal } = following;
  const timer = setInterval(placeSoon, FOLLOW_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  for (const type of ['scroll', 'resize']) addEventListener(type, placeSoon, { signal, capture: true, passive: true });
}

export function erase(kind: string) {
  const group = groups.get(kind);
  clearTimeout(group?.fade);
  group?.boxes.remove();
  group?.label?.remove();
  groups.delete(kind);
  if (groups.size > 0) return;
  following?.abort();
  following = undefined;
}

export const recall = (kind: string) => groups.get(kind)?.memo;

export function eraseAll() {
  for (const kind of groups.keys()) erase(kind);
}

export function draw({ kind, elements: ids, label, note, reveal, fades, memo }: OverlayMarks) {
  erase(kind);
  const elements = (ids ?? []).flatMap((id) => __holdfastPort.element(id) ?? []);
  if (elements.length === 0) return unmountIfEmpty();
  if (reveal) bringIntoView(elements[0]);
  const group: Group = { elements, memo, boxes: make('div', `boxes ${kind}`) };
  surface().append(group.boxes);
  if (label) group.label = surface().appendChild(make('div', 'label', make('code', '', label), make('span', '', note ?? '')));
  if (fades) group.fade = setTimeout(() => draw({ kind, elements: null }), FADE_MS);
  groups.set(kind, group);
  place(group);
  if (!following) follow();
}

function bringIntoView(element: Element) {
  const { top, bottom, height } = boxOf(element);
  if (height > innerHeight && bottom > 0 && top < innerHeight) return;
  const block = bottom < 0 || top > innerHeight ? 'center' : 'nearest';
  Element.prototype.scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
}

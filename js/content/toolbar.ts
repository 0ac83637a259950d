// The toolbar. It finds its buttons by position, not by listeners: a modal dialog makes it inert,
// and its clicks have to be stopped at the window before the page hears them.
import type { OverlayBar, OverlayButton } from '../shared/protocol';
import { make, raise, surface } from './surface';

let bar: HTMLElement | undefined;
let shown: string | undefined;
let buttons = new Map<HTMLElement, OverlayButton>();
/** The middle of its bottom edge, once the person has moved it. */
let anchor: { x: number; y: number } | undefined;

function group(className: string, all: OverlayButton[] | null | undefined, isChoice = false) {
  const elements = (all ?? []).map((button) => {
    const element = make('button', button.strong ? 'strong' : '', button.label);
    if (isChoice) element.ariaPressed = String(Boolean(button.strong));
    buttons.set(element, button);
    return element;
  });
  return make('div', className, ...elements);
}

function contents({ modes, status, selector, inside, buttons: actions, readings, problem, hints }: OverlayBar) {
  buttons = new Map();
  const said = Object.assign(make('span', 'status', status), { role: 'status' });
  const keys = (hints ?? []).map((hint) => make('span', '', make('kbd', '', hint.keys), hint.does));
  return [
    make('div', 'row', make('span', 'grip'), group('modes', modes, true), said, group('actions', actions)),
    ...(selector ? [make('code', 'selector', selector)] : []),
    ...(inside ? [make('div', 'inside', inside)] : []),
    group('readings', readings, true),
    problem ? make('div', 'problem', problem) : make('div', 'hints', ...keys),
  ];
}

export function show(next: OverlayBar) {
  bar ??= Object.assign(make('div', 'bar'), { role: 'toolbar', ariaLabel: 'Holdfast' });
  // The worker repeats an answer once it is stored, which must not undo a "Copied" or be read out again.
  if (shown !== JSON.stringify(next)) bar.replaceChildren(...contents(next));
  shown = JSON.stringify(next);
  surface().append(bar);
  raise();
  keepInView();
}

export function hide() {
  bar?.remove();
  bar = anchor = shown = undefined;
  buttons = new Map();
}

export function keepInView() {
  if (!bar || !anchor) return;
  const { clientWidth, clientHeight } = surface();
  const half = bar.offsetWidth / 2;
  anchor = { x: Math.max(half, Math.min(anchor.x, clientWidth - half)), y: Math.max(bar.offsetHeight, Math.min(anchor.y, clientHeight)) };
  Object.assign(bar.style, { left: `${anchor.x}px`, bottom: `${clientHeight - anchor.y}px` });
}

/** Returns the function that moves the toolbar along with a pointer that grabs it here. */
export function grab(from: MouseEvent) {
  const { left, width, bottom } = (bar as HTMLElement).getBoundingClientRect();
  return (to: MouseEvent) => {
    anchor = { x: left + width / 2 + to.clientX - from.clientX, y: bottom + to.clientY - from.clientY };
    keepInView();
  };
}

function isUnder(element: Element, { clientX: x, clientY: y }: MouseEvent) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x < right && y >= top && y < bottom;
}

export const isOver = (event: MouseEvent) => Boolean(bar && isUnder(bar, event));

export const buttonAt = (event: MouseEvent) => [...buttons].find(([element]) => isUnder(element, event))?.[1];

export function relabel(button: OverlayButton, label: string) {
  for (const [element, its] of buttons) if (its === button) element.textContent = label;
}

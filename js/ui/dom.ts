// Builds and updates the extension's pages. Strings only ever become text nodes and attribute values.

export type Child = Node | string | false | null | undefined | Child[];

type Handlers = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown };
export type Props = Handlers & Record<string, unknown>;

const handlers = new WeakMap<Node, Record<string, (event: Event) => unknown>>();

function dispatch(event: Event) {
  handlers.get(event.currentTarget as Node)?.[event.type]?.(event);
}

function listen(node: Node, byType: Record<string, (event: Event) => unknown> = {}) {
  handlers.set(node, byType);
  for (const type in byType) node.addEventListener(type, dispatch);
}

function nodes(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(nodes) : child ? [child] : [];
}

/** Makes an element. A function is a listener, and false or undefined leaves an attribute or a child out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, props: Props = {}, ...children: Child[]) {
  const element = document.createElement(tag);
  const byType: Record<string, (event: Event) => unknown> = {};
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === 'function') byType[name.slice('on'.length)] = value as (event: Event) => unknown;
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  listen(element, byType);
  element.append(...nodes(children));
  return element;
}

/**
 * Makes parent's children look like these, and keeps the nodes that it can, with their focus, scroll
 * position and what was typed into them. Elements are told apart by their tag and their data-key.
 */
export function patch(parent: Element, ...children: Child[]) {
  const kind = (node: Node) => `${node.nodeName} ${(node as HTMLElement).dataset?.key ?? ''}`;
  const spare: Node[] = [...parent.childNodes];
  const wanted = nodes(children).map((child) => {
    const fresh = typeof child === 'string' ? new Text(child) : child;
    const at = spare.findIndex((old) => kind(old) === kind(fresh));
    return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
  });
  for (const node of spare) parent.removeChild(node);
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old: Node, fresh: Node) {
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    listen(old, handlers.get(fresh));
    patch(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

/** What is in the control that an event came from. */
export function typedIn(event: Event) {
  return (event.target as HTMLInputElement).value;
}

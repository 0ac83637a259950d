// Changes the page at random. Removed elements stay in the game, to be changed and put back.
const removed = [];
const under = (root) => [...Array.from(root.children)].flatMap((e) => [e, ...under(e), ...(e.shadowRoot ? [e.shadowRoot, ...under(e.shadowRoot)] : [])]);
globalThis.mutate = (seed, count) => {
  const of = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const parent = () => of([document.body, ...under(document.body), ...removed]);
  const element = () => of([...under(document.body), ...removed].filter((node) => node.nodeType === 1));
  const insert = (node) => {
    const into = parent();
    into.insertBefore(node, of([null, ...into.childNodes]));
  };
  const changes = [
    () => insert(element()),
    () => insert(element().cloneNode(true)),
    () => insert(document.createElement(of(['div', 'x-new', 'form', 'textarea']))),
    () => insert(new Text(of(['more', ' ', '\x7f']))),
    () => removed[removed.push(element()) - 1].remove(),
    () => of([...parent().childNodes]).remove(),
    () => of([...parent().childNodes]).appendData('!'),
    () => parent().normalize(),
    () => element().setAttribute(of(['id', 'class', 'value', 'type']), of(['a', 'b a', 'submit', ''])),
    () => element().removeAttribute(of(['id', 'class', 'type', 'contenteditable'])),
    () => of([element, () => null, () => null])().toggleAttribute('contenteditable'),
    () => element().attachShadow({ mode: 'open' }).append(...of([[], ['text', document.createElement('slot')], [element()]])),
    () => element().attachShadow({ mode: 'closed' }).append(element()),
    () => document.body.moveBefore(element(), null),
  ];
  while (count--) {
    try {
      of(changes)();
    } catch {
      // The DOM refuses some draws, such as moving an element into itself.
    }
  }
};

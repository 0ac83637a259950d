// What the command line needs in a page besides the port: measurements before real input, and a
// guard while it is sent. `internal/act` decides what to do with the answers.
/** @type {{__holdfastAct?: object}} */ (globalThis).__holdfastAct ??= (() => {
  const closedHosts = new WeakSet();
  __holdfastPort.hasClosedRoot = (element) => closedHosts.has(element);

  // A form's fields hide its members by their names, so call the prototypes'.
  const { closest, getBoundingClientRect, getClientRects, matches, scrollIntoView } = Element.prototype;
  /** @type {(name: string, node: Node) => Element | null} */
  const member = (name, node) => Reflect.get(node instanceof Element ? Element.prototype : node, name, node);

  const CONTROL = 'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], [role=menuitem]';
  const MOUSE = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
  const KEYS = ['keydown', 'beforeinput'];
  const GRID = [0.5, 0.1, 0.9].flatMap((x) => [0.5, 0.1, 0.9].map((y) => [x, y]));

  /** The element and all that is rendered around it, innermost first. @param {Element | null | undefined} start */
  function outwards(start) {
    const all = [];
    for (let at = start; at; ) {
      all.push(at);
      const parent = member('assignedSlot', at) ?? member('parentNode', at);
      at = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
    }
    return all;
  }

  /** A click on a control's label is a click on the control. @param {Element} element */
  const withLabels = (element) => [element, ...((element instanceof HTMLInputElement && element.labels) || [])];

  /** The elements under a point, innermost first. @type {(near: Element, x: number, y: number) => Element[]} */
  function under(near, x, y) {
    const root = /** @type {Document | ShadowRoot} */ (Node.prototype.getRootNode.call(near));
    const [first, second] = root.elementsFromPoint(x, y);
    // Slotted text is reported as its host, ahead of the box that shows it.
    return outwards(root instanceof ShadowRoot && first === root.host && second && root.contains(second) ? second : first);
  }

  /** @type {(element: Element, x: number, y: number) => {x: number, y: number, reaches: boolean, nested: boolean, top: string}} */
  function probe(element, x, y) {
    const hit = under(element, x, y);
    const depth = hit.findIndex((each) => withLabels(element).includes(each));
    const nested = hit.slice(0, Math.max(depth, 0)).some((each) => matches.call(each, CONTROL));
    return { x, y, reaches: depth >= 0, nested, top: hit[0] ? String(member('localName', hit[0])) : '' };
  }

  /** The parts of the element's boxes that lie in the viewport. @param {Element} element */
  function boxes(element) {
    const content = document.createRange();
    content.selectNodeContents(element);
    return [...withLabels(element).flatMap((each) => [...getClientRects.call(each)]), ...content.getClientRects()]
      .map(({ left, top, right, bottom }) => [
        Math.max(left, 0),
        Math.max(top, 0),
        Math.min(right, innerWidth),
        Math.min(bottom, innerHeight),
      ])
      .filter(([left, top, right, bottom]) => right - left >= 1 && bottom - top >= 1)
      .slice(0, 8);
  }

  /** Wraps a method whose first argument is an element's id. It answers null once that is gone.
   * @template {unknown[]} Rest @param {(element: Element, ...rest: Rest) => unknown} method */
  const onElement =
    (method) =>
    (/** @type {number} */ id, /** @type {Rest} */ ...rest) => {
      const element = __holdfastPort.element(id);
      return element ? method(element, ...rest) : null;
    };

  let guarding = new AbortController();
  let strayed = false;

  return {
    /** @param {Element[]} hosts */
    markClosed(...hosts) {
      for (const host of hosts) closedHosts.add(host);
    },
    describe() {
      const [response] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
      return { url: location.href, title: document.title, ready: document.readyState, status: response?.responseStatus ?? 0 };
    },
    /** A frame that is out of sight is not painted, hence the timer. */
    paint: () =>
      new Promise((done) => {
        requestAnimationFrame(() => done(null));
        setTimeout(() => done(null), 100);
      }),
    state: onElement((element) => ({
      disabled: matches.call(element, ':disabled') || closest.call(element, '[aria-disabled=true]') !== null,
      writable: matches.call(element, ':read-write'),
    })),
    reveal: onElement((element, /** @type {ScrollLogicalPosition} */ block) =>
      scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' }),
    ),
    probes: onElement((element) =>
      boxes(element).flatMap(([left, top, right, bottom]) =>
        GRID.map(([x, y]) => probe(element, left + x * (right - left), top + y * (bottom - top))),
      ),
    ),
    /** Probes a frame element at a point of the viewport inside it. */
    through: onElement((frame, /** @type {number} */ x, /** @type {number} */ y) => {
      const box = getBoundingClientRect.call(frame);
      const { offsetWidth, offsetHeight, clientLeft, clientTop } = /** @type {HTMLElement} */ (frame);
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const outerX = box.left + ((clientLeft + parseFloat(paddingLeft) + x) * box.width) / offsetWidth;
      const outerY = box.top + ((clientTop + parseFloat(paddingTop) + y) * box.height) / offsetHeight;
      return offsetWidth && offsetHeight ? probe(frame, outerX, outerY) : null;
    }),
    /** Focuses a field and selects its content. Answers whether it took the focus. */
    focus: onElement((element) => {
      HTMLElement.prototype.focus.call(element);
      if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
      else getSelection()?.selectAllChildren(element);
      return /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement === element;
    }),
    /** Sets an option or a field whose picker is outside the page. Answers whether the value fits. */
    assign: onElement((element, /** @type {string} */ value) => {
      if (element instanceof HTMLOptionElement) element.selected = true;
      if (element instanceof HTMLInputElement) {
        const before = element.value;
        element.value = value;
        if (element.value.toLowerCase() !== value.toLowerCase()) {
          element.value = before;
          return false;
        }
      }
      const field = element.closest('select') ?? element;
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
      return true;
    }),
    /** Keeps input from the page unless it reaches the element. A press decides for the whole click.
     * @type {(id: number, milliseconds: number) => void} */
    guard(id, milliseconds) {
      guarding.abort();
      guarding = new AbortController();
      strayed = false;
      const element = __holdfastPort.element(id);
      /** @param {Event} event */
      const check = (event) => {
        if (!event.isTrusted) return;
        const decides = event.type === MOUSE[0] || KEYS.includes(event.type);
        if (decides && !(element && withLabels(element).some((each) => event.composedPath().includes(each)))) strayed = true;
        if (!strayed) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      // The limit frees the page even if the command is killed.
      const signal = AbortSignal.any([guarding.signal, AbortSignal.timeout(milliseconds)]);
      for (const type of [...MOUSE, ...KEYS]) addEventListener(type, check, { capture: true, signal });
    },
    /** Answers whether any input was kept from the page. */
    unguard() {
      guarding.abort();
      return strayed;
    },
    /** Scrolls a screenful on in all that scrolls around the element. Answers whether any moved. */
    scrollOn: onElement((element) =>
      outwards(element).some((box) => {
        const scroller = box === document.documentElement ? (document.scrollingElement ?? box) : box;
        const before = scroller.scrollTop;
        Element.prototype.scrollBy.bind(scroller)({ top: scroller.clientHeight * 0.8, behavior: 'instant' });
        return scroller.scrollTop > before;
      }),
    ),
  };
})();

// The page port: the only code that reads the page. It is a plain script, so that the command line
// embeds it as it is. `internal/snapshot` describes the buffer that it writes.
globalThis.__holdfastPort ??= (() => {
  // A form's field named "children" or "parentNode" hides that property, so read the prototypes'.
  /** @type {<T extends object, K extends keyof T>(prototype: T, name: K) => (node: T) => T[K]} */
  const getter = (prototype, name) => {
    const get = /** @type {() => never} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
    return (node) => get.call(node);
  };
  const typeOf = getter(Node.prototype, 'nodeType');
  const parentOf = getter(Node.prototype, 'parentNode');
  const firstOf = getter(Node.prototype, 'firstChild');
  const nextOf = getter(Node.prototype, 'nextSibling');
  const isConnected = getter(Node.prototype, 'isConnected');
  const documentOf = getter(Node.prototype, 'ownerDocument');
  const tagOf = getter(Element.prototype, 'localName');
  const namespaceOf = getter(Element.prototype, 'namespaceURI');
  const shadowOf = getter(Element.prototype, 'shadowRoot');
  const slotOf = getter(Element.prototype, 'assignedSlot');
  const { getAttribute, getAttributeNames, checkVisibility } = Element.prototype;

  const HTML = 'http://www.w3.org/1999/xhtml';
  const END = '\x7f';
  const WITHHELD = '\ufffd';
  const ROOT_TAKERS = new Set('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '));
  const VISIBLE = { checkVisibilityCSS: true };
  const PSEUDO = ['::before', '::after'];
  const WATCH = { subtree: true, childList: true, attributes: true, characterData: true };

  const epoch = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const ignored = new WeakSet();
  /** @type {WeakMap<Node, number>} */
  let ids = new WeakMap();
  let lastId = 0;
  let revision = 0;
  /** What the last snapshot and the patches since have sent. @type {Map<number, Element>} */
  let sent = new Map();
  /** Those of them that could take a shadow root: gaining one is not a mutation. @type {Element[]} */
  let rootless = [];
  /** @type {MutationObserver | undefined} */
  let observer;
  /** Elements written and mutations seen since the last whole snapshot, and how many it had. */
  let churn = 0;
  let size = 0;
  let wasEditable = false;
  /** @type {Record<'content' | 'attributes' | 'added', Set<Node>>} */
  const dirty = { content: new Set(), attributes: new Set(), added: new Set() };

  /** @param {Node} node */
  function idOf(node) {
    let id = node === document ? 0 : ids.get(node);
    if (id === undefined) {
      id = ++lastId;
      ids.set(node, id);
    }
    return id;
  }

  /** @param {Node} node */
  const hostOrSelf = (node) => (typeOf(node) === Node.DOCUMENT_FRAGMENT_NODE ? /** @type {ShadowRoot} */ (node).host : node);

  /** @param {Node} node */
  function parentOrHost(node) {
    const parent = parentOf(node);
    return parent && hostOrSelf(parent);
  }

  /** @param {Node} node */
  const isLive = (node) => node === document || (isConnected(node) && documentOf(node) === document);

  /** @param {Node} node */
  function resend(node) {
    const parent = parentOrHost(node);
    if (parent) dirty.content.add(parent);
    dirty.added.add(node);
  }

  /** @param {MutationRecord[]} records */
  function note(records) {
    for (const { type, target, addedNodes, attributeName } of records) {
      if (ignored.has(target)) continue;
      // What is withheld changes all through a region that becomes editable, or stops being so.
      if (attributeName === 'contenteditable') resend(target);
      const changed = type === 'characterData' ? parentOrHost(target) : hostOrSelf(target);
      if (changed) (type === 'attributes' ? dirty.attributes : dirty.content).add(changed);
      for (const node of addedNodes) dirty.added.add(node);
    }
    // Past this point a whole snapshot is cheaper, and it lets go of removed elements.
    if (churn + dirty.added.size + dirty.content.size > 2 * size + 1000) stopWatching();
  }

  function stopWatching() {
    observer?.disconnect();
    observer = undefined;
    rootless = [];
    for (const nodes of Object.values(dirty)) nodes.clear();
  }

  /** @param {PortRequest['limits']} limits */
  function writer(limits) {
    let out = '';
    let count = 0;
    /** @param {string} text */
    const clean = (text) => (text.includes(END) ? text.replaceAll(END, WITHHELD) : text);

    /** @param {Element} element */
    function attributes(element) {
      for (const name of getAttributeNames.call(element)) {
        const value = getAttribute.call(element, name) ?? '';
        out += `@${clean(name)}${END}${clean(value.length > limits.value ? value.slice(0, limits.value) + WITHHELD : value)}${END}`;
      }
    }

    /** @type {(parent: Node, depth: number, patch: boolean, code: boolean) => void} */
    function children(parent, depth, patch, code) {
      for (let node = firstOf(parent); node; node = nextOf(node)) {
        const type = typeOf(node);
        if (type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE) {
          out += `'${code ? WITHHELD : clean(/** @type {Text} */ (node).data)}${END}`;
        } else if (type === Node.ELEMENT_NODE && !ignored.has(node)) {
          if (patch && !dirty.added.has(node)) out += `=${idOf(node)}${END}`;
          else element(/** @type {Element} */ (node), depth);
        }
      }
      out += `>${END}`;
      if (out.length > limits.characters) throw new RangeError('characters');
    }

    /** @type {(element: Element, depth: number, patch: boolean) => void} */
    function content(element, depth, patch) {
      const tag = tagOf(element);
      const shadow = shadowOf(element);
      if (shadow) {
        observer?.observe(shadow, WATCH);
        out += `#${END}`;
        children(shadow, depth + 1, patch, false);
      } else if (!patch && (ROOT_TAKERS.has(tag) || tag.includes('-'))) rootless.push(element);
      children(element, depth + 1, patch, tag === 'script' || tag === 'style' || tag === 'noscript');
    }

    /** @type {(element: Element, depth: number) => void} */
    function element(element, depth) {
      if (++count > limits.elements) throw new RangeError('elements');
      if (depth > limits.depth) throw new RangeError('depth');
      const id = idOf(element);
      sent.set(id, element);
      out += `${namespaceOf(element) === HTML ? '<' : '{'}${id} ${clean(tagOf(element))}${END}`;
      attributes(element);
      content(element, depth, false);
    }

    /** The node's depth, or -1 if it is gone or is being written anew. @param {Node} node */
    function settledDepth(node) {
      let depth = 0;
      for (let at = /** @type {Node | null} */ (node); at !== document; at = parentOrHost(at), depth++) {
        if (!at || dirty.added.has(at) || ignored.has(at)) return -1;
      }
      return depth;
    }

    return {
      whole() {
        if (Document.prototype.getElementsByTagName.call(document, '*').length > limits.elements) throw new RangeError('elements');
        sent = new Map();
        observer = new MutationObserver(note);
        observer.observe(document, WATCH);
        out = `~0${END}`;
        children(document, 1, false, false);
        size = count;
        churn = 0;
        return out;
      },
      patch() {
        for (const node of dirty.attributes) {
          if (settledDepth(node) < 0) continue;
          out += `!${idOf(node)}${END}`;
          attributes(/** @type {Element} */ (node));
          churn++;
        }
        for (const node of dirty.content) {
          const depth = settledDepth(node);
          if (depth < 0) continue;
          out += `~${idOf(node)}${END}`;
          if (node === document) children(node, 1, true, false);
          else content(/** @type {Element} */ (node), depth, true);
        }
        for (const nodes of Object.values(dirty)) nodes.clear();
        churn += count;
        return out;
      },
    };
  }

  function noteNewShadowRoots() {
    if (!rootless.some(shadowOf)) return;
    for (const host of rootless.filter(shadowOf)) {
      dirty.content.add(host);
      for (const child of /** @type {ShadowRoot} */ (shadowOf(host)).children) dirty.added.add(child);
    }
    rootless = rootless.filter((element) => !shadowOf(element));
  }

  /** @param {number} id */
  function element(id) {
    const found = sent.get(id);
    return found && isLive(found) ? found : undefined;
  }

  /** @type {(scope: Node, selector: string) => ArrayLike<Element>} */
  function select(scope, selector) {
    const kind = scope === document ? Document : typeOf(scope) === Node.ELEMENT_NODE ? Element : DocumentFragment;
    return kind.prototype.querySelectorAll.call(scope, selector);
  }

  /** @type {(scope: Node, xpath: string) => Node[]} */
  function evaluate(scope, xpath) {
    const found = Document.prototype.evaluate.call(document, xpath, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE, null);
    return Array.from({ length: found.snapshotLength }, (_, i) => /** @type {Node} */ (found.snapshotItem(i)));
  }

  /** @param {PortQuery} query */
  function run({ xpath, css = [], within }) {
    /** @type {Node | null | undefined} */
    let scope = within ? element(within) : document;
    try {
      for (let at = 0; at < css.length - 1; at++) {
        /** @type {ArrayLike<Element>} */
        const hosts = !scope ? [] : css[at] === ':scope' ? [/** @type {Element} */ (scope)] : select(scope, css[at]);
        if (hosts.length > 1) return { hosts: hosts.length };
        scope = hosts[0] && shadowOf(hosts[0]);
      }
      const found = !scope ? [] : xpath ? evaluate(scope, xpath) : select(scope, css[css.length - 1]);
      const matched = [];
      for (let at = 0, count = found.length; at < count; at++) {
        const node = found[at];
        if ((!xpath || typeOf(node) === Node.ELEMENT_NODE) && !ignored.has(node)) matched.push(idOf(node));
      }
      return { ids: matched };
    } catch (error) {
      return { invalid: /** @type {Error} */ (error).message };
    }
  }

  /** An element without a box of its own is rendered if the box around it is. @param {Element} start */
  function isRendered(start) {
    // Playwright takes an option for shown unless something around it has no display.
    const isOption = tagOf(start) === 'option';
    let at = start;
    while (!checkVisibility.call(at)) {
      const { display } = getComputedStyle(at);
      const boxless = isOption || display === 'contents' || tagOf(at) === 'optgroup';
      const outer = boxless && display !== 'none' && display !== '' && (slotOf(at) ?? parentOrHost(at));
      if (!outer || outer === document) return false;
      const folds = !isOption && tagOf(at) !== 'summary';
      at = /** @type {Element} */ (outer);
      if (folds && tagOf(at) === 'details' && getAttribute.call(at, 'open') === null) return false;
    }
    return true;
  }

  /** Whether the element lies in one that is not rendered. Styles there would have to be computed first.
   * @type {(element: Element, known: Map<Node, boolean>) => boolean} */
  function isBuried(element, known) {
    const outer = /** @type {Element | null} */ (slotOf(element) ?? parentOrHost(element));
    if (!outer || typeOf(outer) !== Node.ELEMENT_NODE || tagOf(element) === 'option') return false;
    const buried = known.get(outer) ?? (!checkVisibility.call(outer) && (isBuried(outer, known) || !isRendered(outer)));
    known.set(outer, buried);
    return buried;
  }

  /** @type {(styles: number[], rendered: number[], visibilities: number[]) => object} */
  function readStyles(styles, rendered, visibilities) {
    let flags = '';
    const pseudo = [];
    const known = new Map();
    const wanted = styles.concat(rendered, visibilities);
    for (let at = 0; at < wanted.length; at++) {
      const found = element(wanted[at]);
      if (!found) {
        flags += '1';
        continue;
      }
      const plainlyShown = checkVisibility.call(found, VISIBLE);
      if (plainlyShown ? at >= styles.length + rendered.length : at >= styles.length && isBuried(found, known)) {
        flags += plainlyShown ? '8' : '9';
        continue;
      }
      const own = getComputedStyle(found);
      const { display } = own;
      // A select draws its options, so their own visibility hides nothing.
      const hidden = !plainlyShown && ((own.visibility !== 'visible' && tagOf(found) !== 'option') || !isRendered(found));
      flags += Number(hidden) + (display === 'contents' ? 6 : display === 'inline' ? 0 : 2);
      for (const name of PSEUDO) {
        const style = getComputedStyle(found, name);
        const { content } = style;
        if (content === 'none' || content === 'normal' || content === '') continue;
        pseudo.push({ at, name, content, display: style.display, visibility: style.visibility });
      }
    }
    return { flags, pseudo };
  }

  /** @type {HoldfastPort} */
  const port = {
    read({ since, limits, queries = [], styles = [], rendered = [], visibility = [], closed = [] }) {
      note(observer?.takeRecords() ?? []);
      const editable = document.designMode === 'on';
      const whole = !observer || since !== `${epoch}.${revision}` || editable !== wasEditable;
      wasEditable = editable;
      let buffer = '';
      try {
        if (whole) stopWatching();
        else noteNewShadowRoots();
        buffer = whole ? writer(limits).whole() : writer(limits).patch();
      } catch (error) {
        port.release();
        if (error instanceof RangeError) return `${JSON.stringify({ over: error.message })}\n`;
        throw error;
      }
      if (buffer) revision++;
      const head = {
        version: `${epoch}.${revision}`,
        whole,
        editable,
        url: document.baseURI,
        crossOrigin: window !== window.parent && !window.frameElement,
        matches: queries.map(run),
        styles: readStyles(styles, rendered, visibility),
        closed: closed.filter((id) => {
          const host = element(id);
          return host && port.hasClosedRoot?.(host);
        }),
      };
      return `${JSON.stringify(head)}\n${buffer}`;
    },
    handleOf: (found) => `${epoch}.${idOf(found)}`,
    element,
    ignore: (ours) => void ignored.add(ours),
    release() {
      stopWatching();
      sent = new Map();
      ids = new WeakMap();
    },
  };
  return port;
})();

// What the command line needs in a page besides the port: measurements before real input, and a
// guard while it is sent. `internal/cdp` and `internal/act` decide what to do with the answers.
/** @type {{__holdfastAct?: object}} */ (globalThis).__holdfastAct ??= (() => {
  const closedHosts = new WeakSet();
  __holdfastPort.hasClosedRoot = (element) => closedHosts.has(element);

  return {
    /** @param {Element[]} hosts */
    markClosed(...hosts) {
      for (const host of hosts) closedHosts.add(host);
    },
    describe() {
      const [response] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
      return { url: location.href, title: document.title, ready: document.readyState, status: response?.responseStatus ?? 0 };
    },
  };
})();

// An element with id="process" is a global in our world too, and would pass for what we define.
for (const name of ['fs', 'process', 'path', '__holdfastPort', '__holdfastFrame']) {
  if (!Object.hasOwn(globalThis, name)) Object.defineProperty(globalThis, name, { writable: true, configurable: true });
}

// Strings on their way into and out of a module's memory. internal/jshost/loader.go is the other side.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function stringQueues(memory: () => WebAssembly.Memory) {
  const fromGo: string[] = [];
  const toGo: string[] = [];
  const bytes = (at: number, size: number) => new Uint8Array(memory().buffer, at >>> 0, size);
  const imports = {
    give: (at: number, size: number) => void fromGo.push(decoder.decode(bytes(at, size))),
    unread: () => (toGo[0] || toGo.shift())?.length ?? 0,
    read(at: number, room: number) {
      const { read, written } = encoder.encodeInto(toGo[0], bytes(at, room));
      toGo[0] = toGo[0].slice(read);
      return written;
    },
  };
  return { fromGo, toGo, imports };
}

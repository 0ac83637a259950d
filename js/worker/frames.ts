// The worker's connections to content scripts: one long-lived port for each frame in use.
import { Failure } from '../shared/failure';
import { OWN_MESSAGE } from '../shared/messaging';

const PATIENCE_MS = 30_000;
const TOP = 0;

type Call = (method: string, argument: string) => Promise<string>;

/** One that is open is held as it is, so that its messages leave at once and Go can work meanwhile. */
const connections = new Map<string, Call | Promise<Call>>();

/** A page that is paused or shows an alert answers nothing, and nobody may wait for ever. */
function patiently<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure('NoAnswer')), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Handles a message that a frame sent over its port. */
type Listener = (message: unknown, tabId: number, frameId: number) => Promise<string>;

async function connect(tabId: number, frameId: number, listener: Listener, onClose: () => void): Promise<Call> {
  await chrome.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, files: ['content.js'], injectImmediately: true });
  const port = chrome.tabs.connect(tabId, { frameId });
  const waiting = new Map<number, PromiseWithResolvers<string>>();
  let lastId = 0;
  let open = true;
  port.onMessage.addListener(([id, text, errorName]: [number, string, string?]) => {
    if (id === OWN_MESSAGE) return void listener(text, tabId, frameId).then(() => open && port.postMessage([OWN_MESSAGE]));
    if (errorName) waiting.get(id)?.reject(new Failure(errorName, text));
    else waiting.get(id)?.resolve(text);
    waiting.delete(id);
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // reading it keeps it out of the console
    open = false;
    onClose();
    for (const { reject } of waiting.values()) reject(new Failure('PageGone'));
  });
  return (method, argument) => {
    const answer = Promise.withResolvers<string>();
    waiting.set(++lastId, answer);
    port.postMessage([lastId, method, argument]);
    return answer.promise;
  };
}

export function frameCalls(listener: Listener, onPageReleased: (tabId: number) => void) {
  function callFrame(tabId: number, frameId: number, method: string, argument: string) {
    const key = `${tabId}/${frameId}`;
    let connection = connections.get(key);
    if (!connection) {
      connection = connect(tabId, frameId, listener, () => {
        connections.delete(key);
        if (frameId === TOP) onPageReleased(tabId);
      });
      connections.set(key, connection);
      connection.then(
        (call) => connections.set(key, call),
        () => connections.delete(key),
      );
    }
    return patiently(connection instanceof Promise ? connection.then((call) => call(method, argument)) : connection(method, argument));
  }

  /** Resolves to a JSON object of the answers by frame id, without the frames that fail. */
  async function callAllFrames(tabId: number, method: string, argument: string) {
    const frames = await patiently(
      chrome.scripting.executeScript({
        target: { tabId, allFrames: true },
        injectImmediately: true,
        args: [method, argument],
        func: (method: string, argument: string) => (typeof __holdfastFrame === 'function' ? __holdfastFrame(method, argument) : null),
      }),
    );
    const answers = frames.map(async ({ frameId, result }) => {
      const answer = result ?? (await callFrame(tabId, frameId, method, argument).catch(() => 'null'));
      return `"${frameId}":${answer}`;
    });
    return `{${(await Promise.all(answers)).join()}}`;
  }

  return { callFrame, callAllFrames };
}

// The service worker's loader. Every listener is added before the module loads, or the browser
// would not wake the worker for it.
import { describe, failedReply } from '../shared/failure';
import { type HostFunction, loadModule, type Module } from '../shared/module';
import type { Messages, Sender, TabEvent } from '../shared/protocol';
import { fetchText, keepingAlive } from './fetch';
import { frameCalls } from './frames';
import { proofKey } from './proof-key';

const { callFrame, callAllFrames } = frameCalls(
  (event, tabId, frameId) => answer(seal('bg:pickerEvent', event, { origin: 'content', tabId, frameId })),
  (tabId) => tell('on:pageReleased', { tabId }),
);

const functions: Record<string, HostFunction> = {
  async chrome([path, args]) {
    const names = path.split('.');
    // biome-ignore lint/suspicious/noExplicitAny: Go names the function.
    const owner = names.slice(0, -1).reduce((at: any, name) => at[name], chrome);
    return JSON.stringify((await keepingAlive(owner[names[names.length - 1]](...JSON.parse(args)))) ?? null);
  },
  fetch: async ([request], signal) => JSON.stringify(await keepingAlive(fetchText(JSON.parse(request), signal()))),
  proofKey: async () => JSON.stringify(await proofKey()),
  callFrame: ([tabId, frameId, method, argument]) => callFrame(Number(tabId), Number(frameId), method, argument),
  callAllFrames: ([tabId, method, argument]) => callAllFrames(Number(tabId), method, argument),
};

let loading: Promise<Module> | undefined;

async function answer(envelope: string): Promise<string> {
  try {
    loading ??= loadModule('worker.wasm', functions, () => {
      loading = undefined;
    });
    return await (await loading).request(envelope);
  } catch (error) {
    loading = undefined;
    return failedReply(error);
  }
}

const seal = (type: unknown, payload: unknown, sender: Sender) => JSON.stringify({ type, payload, sender });

globalThis.__holdfastBridge = {
  async handle(type, payload, accessToken) {
    try {
      return JSON.parse(await answer(seal(type, payload, { origin: 'extension', accessToken: accessToken as string })));
    } catch (error) {
      return { ok: false, error: describe(error, 'InvalidPayload') };
    }
  },
};

async function tell<Type extends keyof Messages & `on:${string}`>(type: Type, payload: Messages[Type]['request']) {
  const { error } = JSON.parse(await answer(seal(type, payload, { origin: 'browser' })));
  if (error) console.warn(`${type}: ${error.message}`);
}

/** Browsing in a tab for which nothing is kept is no reason to load the module. */
async function tellOfTab(type: 'on:tabUpdated' | 'on:tabRemoved', event: TabEvent) {
  const isKept = async () => (await chrome.storage.session.getKeys()).some((key) => key.endsWith(`.${event.tabId}`));
  if (loading || (await isKept())) await tell(type, event);
}

chrome.runtime.onMessage.addListener((message, from, respond) => {
  const ours = from.url?.startsWith(chrome.runtime.getURL(''));
  const sender = ours ? { origin: 'extension' } : { origin: 'content', tabId: from.tab?.id, frameId: from.frameId };
  answer(seal(message?.type, message?.payload, sender)).then(respond);
  return true;
});
chrome.runtime.onInstalled.addListener(() => tell('on:installed', null));
chrome.runtime.onStartup.addListener(() => tell('on:installed', null));
chrome.commands.onCommand.addListener((name, tab) => tell('on:command', { name, tabId: tab?.id }));
chrome.contextMenus.onClicked.addListener(({ menuItemId, frameId }, tab) =>
  tell('on:menuClicked', { name: String(menuItemId), tabId: tab?.id, frameId }),
);
chrome.tabs.onUpdated.addListener((tabId, { url, status }) => tellOfTab('on:tabUpdated', { tabId, navigated: Boolean(url || status) }));
chrome.tabs.onRemoved.addListener((tabId) => tellOfTab('on:tabRemoved', { tabId }));
chrome.tabs.onReplaced.addListener((replacedBy, tabId) => tellOfTab('on:tabRemoved', { tabId, replacedBy }));

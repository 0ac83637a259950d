// What the popup and the options page share. They hold only the worker's last answers, and ask again after every action.
import { send } from '../shared/messaging';
import type { Bootstrap, BootstrapRequest, Live, Messages, PresentRemark, TabChoice } from '../shared/protocol';
import { type Child, h, patch } from './dom';
import './ui.css';

type Type = keyof Messages & `bg:${string}`;
type Reply<T extends Type> = Messages[T]['reply'];

export interface State extends Bootstrap {
  /** What the web page said. It arrives after the first paint. */
  live: Live;
}

/** The tab that this page is about: the active one, unless the address names another. */
export const tab: TabChoice = { tabId: Number(new URLSearchParams(location.search).get('tabId')) || undefined };

export { send };

/** Sends a message and draws the page again. An error is shown, and then the result is undefined. */
export async function act<T extends Type>(type: T, payload: Messages[T]['request']): Promise<Reply<T> | undefined> {
  say();
  const result = await send(type, payload).catch(report);
  await refresh();
  return result;
}

const status = h('div', { role: 'status', class: 'toast' });
let fading: number | undefined;

/** Says how an action went. One with a tone stays until the next action. */
export function say(remark?: PresentRemark) {
  clearTimeout(fading);
  patch(status, remark && h('p', { class: `notice ${remark.tone ?? ''}`, onclick: () => say() }, remark.text));
  if (remark && !remark.tone) fading = setTimeout(say, 2500);
}

export function report(error: Error): undefined {
  say({ text: error.message, tone: 'bad' });
}

/** Makes a job run one at a time. Calls during a run share one more run, which starts after it. */
export function coalesced(job: () => Promise<void>) {
  let last = Promise.resolve();
  let waiting = false;
  return () => {
    if (!waiting) {
      waiting = true;
      last = last.then(() => {
        waiting = false;
        return job();
      });
    }
    return last;
  };
}

const root = h('div', { class: 'page' });
let shown: Bootstrap | undefined;
let live: Live = {};
let view: { request: BootstrapRequest; draw(state: State): Child; check?(): Promise<Live> };

const draw = () => shown && patch(root, view.draw({ ...shown, live }));

let nextCheck: number | undefined;

/** Asks the web page again. */
export const check: () => Promise<void> = coalesced(async () => {
  clearTimeout(nextCheck);
  const answer = await view.check?.().catch(report);
  if (!answer) return;
  live = answer;
  if (live.againInMs) nextCheck = setTimeout(check, live.againInMs);
  draw();
});

/** Asks the worker for everything again, and draws it without waiting for the web page. */
export const refresh = coalesced(async () => {
  try {
    const asking = send('bg:bootstrapPopup', view.request);
    check();
    shown = await asking;
    draw();
  } catch (error) {
    shown = undefined;
    const retry = h('button', { type: 'button', onclick: refresh }, 'Try again');
    patch(root, h('main', { class: 'empty stack' }, h('h1', {}, 'Holdfast does not answer'), h('p', {}, (error as Error).message), retry));
  }
});

/** Draws the page, and again whenever the worker announces a change. */
export function start(pageView: typeof view) {
  view = pageView;
  document.body.append(root, status);
  chrome.runtime.onMessage.addListener((message) => {
    if (message?.type?.startsWith('popup:')) refresh();
  });
  return refresh();
}

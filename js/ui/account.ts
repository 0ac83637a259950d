// Who is signed in at the backend. It is asked for after the first paint, and only if a backend is set.
import type { AuthState, WireUsage } from '../shared/protocol';
import { type Child, h } from './dom';
import { act, refresh, report, type State, send } from './page';
import { button, notice } from './parts';
import './account.css';

let known: { url: string; auth?: AuthState; usage?: WireUsage } | undefined;
let askedAfter: string | undefined;

async function ask(url: string) {
  const auth = await send('bg:initializeAuth', null).catch(report);
  const usage = auth?.authenticated ? await send('bg:getSelectorCreationUsage', null).catch(report) : undefined;
  known = { url, auth, usage };
  await refresh();
}

/** Asks the backend again once an action has had its effect. */
async function then(action: Promise<unknown>) {
  await action;
  askedAfter = undefined;
  await refresh();
}

function signIn(auth: AuthState) {
  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    then(act('bg:setApiKey', { apiKey: String(new FormData(event.target as HTMLFormElement).get('key')) }));
  };
  return notice(
    'info',
    h(
      'div',
      { class: 'stack account' },
      h('p', {}, h('strong', {}, `Sign in to ${new URL(auth.backend).host}.`), ' Until then, picks get the local answer.'),
      auth.error && h('p', { class: 'sentence' }, auth.error),
      h(
        'form',
        { class: 'row', onsubmit },
        auth.issuer && button('Sign in', () => then(act('bg:signIn', null)), { title: `Sign in at ${auth.issuer}` }),
        h('input', { class: 'grow', name: 'key', type: 'password', autocomplete: 'off', 'aria-label': 'API key', placeholder: 'API key' }),
        h('button', {}, 'Use key'),
      ),
    ),
  );
}

function signedIn({ backend, identity, hasToken }: AuthState, usage?: WireUsage) {
  const who = identity?.email || identity?.name;
  const { used = 0, included = 0 } = usage ?? {};
  return h(
    'div',
    { class: 'row account muted' },
    h('span', { class: 'grow clip', title: backend }, who ? `Signed in as ${who}` : new URL(backend).host),
    included > 0 && h('meter', { value: used, max: included, high: included * 0.9, 'aria-label': 'Usage' }),
    usage && h('span', {}, included > 0 ? `${used} of ${included} this month` : `${used} this month`),
    hasToken && button('Sign out', () => then(act('bg:signOut', null)), { class: 'quiet' }),
  );
}

export function account({ sections: { backend } }: State): Child {
  if (!backend?.url) return;
  // A finished run changes the usage.
  const news = `${backend.url} ${backend.opened?.note}`;
  if (askedAfter !== news) {
    askedAfter = news;
    ask(backend.url);
  }
  const { auth, usage } = (known?.url === backend.url && known) || {};
  if (!auth) return h('div', { class: 'row account muted' }, new URL(backend.url).host);
  if (auth.authenticated) return signedIn(auth, usage);
  if (!auth.unavailable) return signIn(auth);
  const retry = button('Try again', () => then(Promise.resolve()));
  return notice('warn', h('div', { class: 'row account' }, h('p', { class: 'grow sentence' }, auth.error), retry));
}

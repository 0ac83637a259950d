// Who is signed in at the backend. The worker asks it after the first paint, and only if one is set.
import type { AccountView } from '../shared/protocol';
import { type Child, h } from './dom';
import { act, coalesced, refresh, report, type State, send } from './page';
import { button, notice } from './parts';
import './account.css';

let asked = false;

const ask = coalesced(() => send('bg:checkAccount', null).catch(report).then(refresh));

function signIn({ invitation, problem, issuer }: AccountView) {
  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    act('bg:setApiKey', { apiKey: String(new FormData(event.target as HTMLFormElement).get('key')) });
  };
  return notice(
    'info',
    h(
      'div',
      { class: 'stack account' },
      h('p', {}, h('strong', {}, invitation), ' Until then, picks get the local answer.'),
      problem && h('p', {}, problem),
      h(
        'form',
        { class: 'row', onsubmit },
        issuer && button('Sign in', () => act('bg:signIn', null), { title: `Sign in at ${issuer}` }),
        h('input', { class: 'grow', name: 'key', type: 'password', autocomplete: 'off', 'aria-label': 'API key', placeholder: 'API key' }),
        h('button', {}, 'Use key'),
      ),
    ),
  );
}

export function account({ backend }: State): Child {
  if (!backend?.account) return;
  if (backend.stale || !asked) ask();
  asked = true;
  const { label, problem, invitation, usage, used = 0, included, canRetry, canSignOut } = backend.account;
  if (invitation) return signIn(backend.account);
  const retry = canRetry && button('Try again', ask, { class: !problem && 'quiet' });
  if (problem) return notice('warn', h('div', { class: 'row account' }, h('p', { class: 'grow' }, problem), retry));
  return h(
    'div',
    { class: 'row account muted' },
    h('span', { class: 'grow clip', title: backend.url }, label),
    included !== undefined && h('meter', { value: used, max: included, high: included * 0.9, 'aria-label': 'Usage' }),
    usage && h('span', {}, usage),
    retry,
    canSignOut && button('Sign out', () => act('bg:signOut', null), { class: 'quiet' }),
  );
}

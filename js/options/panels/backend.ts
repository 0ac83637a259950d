import type { Sent } from '../../shared/protocol';
import { account } from '../../ui/account';
import { h } from '../../ui/dom';
import { act, refresh, report, type State, say, send } from '../../ui/page';
import { field, notice } from '../../ui/parts';
import type { Section } from '../section';
import './backend.css';

/** What was sent about the pick that the page's address names; null if it is no longer held. */
let sent: Sent | null | undefined;
const entryId = new URLSearchParams(location.search).get('sent');
if (entryId) {
  send('bg:getSent', { entryId }).then(async (found) => {
    sent = found;
    await refresh();
    document.getElementById('backend')?.scrollIntoView();
  }, report);
}

function whatWasSent() {
  if (sent === undefined) return;
  if (!sent?.requests) return notice('', 'Nothing is held about that pick: only the last few are, until the browser closes.');
  const part = (title: string, text: string, open = false) =>
    h('details', { open }, h('summary', {}, title), h('pre', { class: 'code scroll sent', tabindex: 0 }, text));
  return h(
    'div',
    { class: 'card stack' },
    h('h3', {}, 'What was sent'),
    part('The view of the page, which each request carried as its inspectionView', sent.view, true),
    sent.requests.map((body, at) => part(`The rest of request ${at + 1}`, body)),
  );
}

function draw(state: State) {
  const url = state.backend?.url ?? '';
  const onsubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (await act('bg:setBackend', { url: String(new FormData(event.target as HTMLFormElement).get('url')) })) say({ text: 'Saved.' });
  };
  const input = h('input', {
    class: 'grow',
    name: 'url',
    'data-key': url,
    value: url,
    placeholder: 'holdfast.example.com or localhost:8787',
  });
  const hint = 'It is reached by https, or by http on this machine. Leave it empty, and nothing is sent anywhere.';
  return [
    h(
      'div',
      { class: 'card stack' },
      h('form', { onsubmit }, field('Address', h('span', { class: 'row' }, input, h('button', {}, 'Save')), hint)),
      account(state),
    ),
    whatWasSent(),
  ];
}

export const backendSection: Section = {
  id: 'backend',
  title: 'Backend',
  about:
    'Optional: your team’s own “holdfast serve”. Each pick then also sends it the page’s address, markup and text around the pick, without field values, hidden inputs, editable content or URL query values.',
  draw,
};

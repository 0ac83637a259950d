import type { Consulted } from '../../shared/protocol';
import { h } from '../../ui/dom';
import { act, type State } from '../../ui/page';
import { button, notice } from '../../ui/parts';
import './backend.css';

function thumbs(entryId: string, { runId: langsmithRunId, rating }: Consulted) {
  if (!langsmithRunId) return;
  const thumb = (value: string, label: string) =>
    button(
      h('span', { class: `thumb ${value}` }),
      () => act('bg:submitSelectorFeedback', { entryId, langsmithRunId, value: rating === value ? '' : value }),
      { class: 'quiet', 'aria-label': label, title: label, 'aria-pressed': String(rating === value) },
    );
  return [thumb('up', 'Good result'), thumb('down', 'Poor result')];
}

export function consultation({ backend, popup }: State) {
  const [told, entryId] = [backend?.opened, popup?.entry?.id];
  if (!told || !entryId) return;
  const sent = { href: `options.html?sent=${encodeURIComponent(entryId)}#backend`, target: '_blank' };
  return notice(
    told.pending || told.runId ? '' : 'warn',
    h(
      'div',
      { class: 'row consultation' },
      h(
        'p',
        { class: 'grow', 'aria-live': 'polite' },
        told.pending ? 'Asking the backend for a sturdier selector… ' : `${told.note} `,
        told.inspectable && h('a', sent, 'What was sent'),
      ),
      told.pending ? button('Cancel', () => act('bg:cancelConsultation', { entryId })) : thumbs(entryId, told),
    ),
  );
}

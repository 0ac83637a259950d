import type { PresentEntryView, PresentStanding } from '../../shared/protocol';
import { h, typedIn } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { act, type State, say, tab } from '../../ui/page';
import { badge, button, copy, iconButton, notice } from '../../ui/parts';
import { candidates } from '../candidates';
import type { Panel } from '../panel';
import { proposal, proposeRepair } from '../repair';
import { consultation } from './backend';
import { scrapingOffers } from './second-page';

function heading(entry: PresentEntryView, standing?: PresentStanding) {
  return h(
    'div',
    {},
    h(
      'div',
      { class: 'row' },
      h('h2', { class: 'grow clip', title: entry.label }, entry.label),
      standing && badge(standing.badge, standing.detail),
    ),
    h('p', { class: 'muted clip', title: entry.url }, entry.origin),
  );
}

function problem(entry: PresentEntryView, standing?: PresentStanding) {
  if (entry.repair) return proposal(entry, entry.repair);
  const repair = standing?.repairable && button('Repair…', () => proposeRepair(entry.id));
  return standing?.alert && notice(standing.badge.tone, h('div', { class: 'row' }, h('p', { class: 'grow' }, standing.detail), repair));
}

function advice({ advice }: PresentEntryView) {
  const testId = advice?.testId;
  const action = testId && iconButton('copy', `Copy ${testId}`, () => copy(testId));
  return advice && notice('warn', h('div', { class: 'row' }, h('p', { class: 'grow' }, advice.message), action));
}

function draw(state: State) {
  const { entry, trouble } = state.popup ?? {};
  if (trouble) return notice('bad', trouble.text);
  if (!entry) {
    const hint = 'Pick an element or a list, or right-click one on the page. Its selectors appear here, the sturdiest first.';
    return h('div', { class: 'empty stack tight' }, h('h2', {}, 'Nothing picked in this tab'), h('p', {}, hint));
  }
  const standing = state.live.standings?.[entry.id];
  return [
    heading(entry, standing),
    entry.unkept && notice(entry.unkept.tone, entry.unkept.text),
    problem(entry, standing),
    advice(entry),
    entry.parent && [h('h3', {}, 'Parent'), candidates(state, 'Parent', [entry.parent]), h('h3', {}, 'Inside it')],
    entry.noRows ? notice('warn', entry.noRows) : candidates(state, 'Candidates', entry.rows ?? [], standing?.counts),
    consultation(state),
    scrapingOffers(state),
  ];
}

function footer({ popup }: State) {
  if (!popup?.entry) return;
  const { id, name, unkept, canBeParent } = popup.entry;
  const rename = async (event: Event) => (await act('bg:nameEntry', { id, name: typedIn(event) })) === null && say({ text: 'Saved.' });
  const parts = [
    !unkept &&
      h('input', {
        class: 'grow',
        'data-key': id,
        value: name,
        'aria-label': 'Name',
        placeholder: 'Name it, to keep it for good',
        onchange: rename,
      }),
    canBeParent && !popup.blocked && button([icon('parent'), 'Use as parent'], () => act('bg:useAsParent', { ...tab, id })),
  ];
  return parts.some(Boolean) && parts;
}

export const resultPanel: Panel = { id: 'result', title: 'Result', draw, footer };

import type { PresentHistoryRow, PresentStanding } from '../../shared/protocol';
import { h, typedIn } from '../../ui/dom';
import { clearButton, exportButtons, historyTrouble } from '../../ui/history';
import { icon } from '../../ui/icons';
import { act, report, type State, tab } from '../../ui/page';
import { badge, button, confirm, iconButton } from '../../ui/parts';
import type { Panel } from '../panel';
import { proposeRepair } from '../repair';

const focus = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();

function item({ id, title, named, selector, origin }: PresentHistoryRow, standing?: PresentStanding) {
  const open = () => act('bg:changeView', { ...tab, open: id }).then(() => focus('#tab-result'));
  const remove = () => act('bg:deleteEntry', { id });
  const ask = () => confirm(`Delete “${title}”?`, 'This cannot be undone.', ['Delete', remove]);
  const summary = [
    h(
      'span',
      { class: 'row' },
      named && icon('name'),
      h('strong', { class: 'clip' }, title),
      standing && badge(standing.badge, standing.detail),
    ),
    h('code', { class: 'clip' }, selector),
    h('span', { class: 'muted clip' }, origin),
  ];
  // Rows have no key, so that after a deletion the focus is on the row that moved up.
  return h(
    'li',
    { class: 'row entry' },
    button(summary, open, { class: 'open' }),
    standing?.repairable && button('Repair…', () => proposeRepair(id), { 'data-key': 'repair' }),
    iconButton('trash', `Delete ${title}`, named ? ask : remove),
  );
}

function draw({ history, live }: State) {
  if (!history) return;
  if (history.trouble) return historyTrouble(history);
  const search = h('input', {
    type: 'search',
    class: 'grow',
    value: history.query,
    autofocus: true,
    'aria-label': 'Search the history',
    placeholder: 'Search names, selectors and sites',
    oninput: (event) => act('bg:changeView', { ...tab, query: typedIn(event) }),
  });
  const items = history.rows?.map((row) => item(row, live.standings?.[row.id]));
  return [
    h('div', { class: 'row' }, search, h('span', { class: 'muted', role: 'status' }, history.tally)),
    history.empty ? h('p', { class: 'empty' }, history.empty) : h('ul', { class: 'list', 'aria-label': 'History' }, items),
    history.more && button(history.more, () => act('bg:changeView', { ...tab, more: true })),
  ];
}

function footer({ history }: State) {
  const quiet = { class: 'quiet' };
  // A file chooser would close the popup, so importing happens on the options page.
  const openImport = () => chrome.tabs.create({ url: 'options.html#history' }).catch(report);
  return (
    history && [
      exportButtons(history, quiet),
      button('Import…', openImport, quiet),
      h('span', { class: 'grow' }),
      clearButton(history, quiet),
    ]
  );
}

export const historyPanel: Panel = { id: 'history', title: 'History', draw, footer };

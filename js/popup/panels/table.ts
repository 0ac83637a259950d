import type { PresentFieldView, PresentPartView, PresentTableView, TableChange } from '../../shared/protocol';
import { type Child, h, typedIn } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { act, type State, send, tab } from '../../ui/page';
import { badge, button, confirm, copy, download, iconButton, menu, notice } from '../../ui/parts';
import { highlighting } from '../candidates';
import type { Panel } from '../panel';
import { leaveFor } from '../picking';
import { watchPreviews } from '../previews';
import './table.css';

const change = (what: TableChange) => act('bg:changeTable', { ...tab, ...what });

function pick(part: string, field?: string) {
  return leaveFor(send('bg:pickForTable', { ...tab, part, field }));
}

/** The control that was used goes with its line, so the focus moves on to the buttons below. */
async function remove(what: TableChange) {
  await change(what);
  document.querySelector<HTMLElement>('.additions button')?.focus();
}

function line(part: PresentPartView, label: Child, again: Child, removal?: Child) {
  return h(
    'li',
    { class: 'part', ...highlighting(part.query) },
    label,
    h('code', { class: 'clip muted', title: part.selector }, part.selector),
    h('span', {}, part.found && badge(part.found)),
    again,
    removal,
  );
}

function fieldLine(field: PresentFieldView) {
  const { label } = field;
  const rename = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    if ((await change({ field: label, name: typedIn(event) })) === undefined) input.value = label;
  };
  return line(
    field,
    h('input', { value: label, 'aria-label': `Name of ${label}`, spellcheck: 'false', onchange: rename }),
    iconButton('pick', `Pick ${label} again`, () => pick(field.part, label)),
    iconButton('close', `Remove ${label}`, () => remove({ field: label, remove: true }), { disabled: !field.removable }),
  );
}

function pagerLine(pager: PresentPartView) {
  return line(
    pager,
    h('strong', {}, pager.label),
    iconButton('pick', `Pick “${pager.label}” again`, () => pick(pager.part)),
    iconButton('close', `Remove “${pager.label}”`, () => remove({ dropPager: true })),
  );
}

function preview({ fields, preview, caption }: PresentTableView) {
  if (!preview) return;
  const head = fields?.map(({ label }) => h('th', { scope: 'col' }, label));
  const cell = (text: string, at: number) => h('td', { title: text, class: fields?.[at].isLink && 'link' }, h('bdi', {}, text));
  const body = preview.map((row) => h('tr', {}, row?.map(cell)));
  const table = h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', {}, body));
  return h('div', { class: 'preview scroll', role: 'region', 'aria-label': caption, tabindex: 0 }, table);
}

function heading({ title, rows }: PresentTableView) {
  const discard = () =>
    confirm('Discard this table?', 'Its fields and their names are lost.', ['Discard', () => act('bg:discardTable', tab)]);
  return h(
    'div',
    { class: 'row rows previewed', ...highlighting(rows.query) },
    h('h2', {}, title),
    h('code', { class: 'grow clip muted', title: rows.selector }, rows.selector),
    iconButton('pick', 'Pick the rows again', () => pick(rows.part)),
    iconButton('trash', 'Discard the table', discard),
  );
}

function invitation(state: State) {
  return h(
    'div',
    { class: 'empty stack' },
    h('h2', {}, 'Turn a list into a table'),
    h('p', {}, 'Pick two of its rows. Holdfast proposes the columns, and exports the rows or a scraper.'),
    h(
      'p',
      {},
      button([icon('list'), 'Pick the rows'], () => pick('rows'), { disabled: Boolean(state.popup?.blocked) }),
    ),
  );
}

function draw(state: State) {
  const table = state.scraping?.table;
  if (!table) return invitation(state);
  watchPreviews();
  return [
    heading(table),
    table.notice && notice(table.notice.tone ?? 'info', table.notice.text),
    preview(table),
    // A new key for each number of fields, so that no input keeps the name typed for a removed one.
    h(
      'ul',
      { class: 'list', 'aria-label': 'Fields', 'data-key': table.fields?.length },
      table.fields?.map(fieldLine),
      table.pager && pagerLine(table.pager),
    ),
    h(
      'div',
      { class: 'row wrap additions' },
      button('Add a field', () => pick('field')),
      !table.pager && [button('Pick “next page”', () => pick('next')), button('Pick “load more”', () => pick('loadMore'))],
    ),
  ];
}

function footer(state: State) {
  const table = state.scraping?.table;
  const copyIt = async () => {
    const file = await act('bg:exportTable', { ...tab, forClipboard: true });
    if (file) await copy(file.text, file.outcome);
  };
  return (
    table && [
      menu('Export', table.formats, (format) => change({ format })),
      h('span', { class: 'grow' }),
      button([icon('copy'), 'Copy'], copyIt),
      button('Download', async () => download(await act('bg:exportTable', tab)), { class: 'primary' }),
    ]
  );
}

export const tablePanel: Panel = { id: 'table', title: 'Table', draw, footer };

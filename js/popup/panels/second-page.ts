import type { PresentCheckView } from '../../shared/protocol';
import { h } from '../../ui/dom';
import { act, type State, send, tab } from '../../ui/page';
import { badge, button, confirm, notice } from '../../ui/parts';
import { highlighting } from '../candidates';
import { leaveFor } from '../picking';
import { watchPreviews } from '../previews';

const end = () => act('bg:endCheck', tab);

function verdict({ tried, samples }: PresentCheckView) {
  if (!tried) return h('div', { class: 'row' }, button('Cancel the check', end));
  watchPreviews();
  const again = () => leaveFor(send('bg:pickForCheck', tab));
  return h(
    'div',
    { class: 'stack tight previewed', ...highlighting(tried.query) },
    h('div', { class: 'row' }, h('code', { class: 'grow clip', title: tried.selector }, tried.selector), tried.found && badge(tried.found)),
    samples?.map((text) => h('p', { class: 'clip' }, h('q', {}, text))),
    h('div', { class: 'row' }, button('Yes, it is right', end), button('No, pick again', again)),
  );
}

export function checkBanner(state: State) {
  const check = state.scraping?.check;
  return (
    check &&
    notice('info', h('div', { class: 'stack tight' }, h('strong', { class: 'clip' }, check.title), h('p', {}, check.text), verdict(check)))
  );
}

export function scrapingOffers({ scraping, popup }: State) {
  const id = popup?.entry?.id;
  if (!id || !(scraping?.offersTable || scraping?.offersCheck)) return;
  const make = () => act('bg:makeTable', { ...tab, id });
  const replace = () => confirm('Replace this site’s table?', 'Its fields and their names are lost.', ['Replace', make]);
  return h(
    'div',
    { class: 'row wrap' },
    scraping.offersTable && button('Make a table', scraping.table ? replace : make),
    scraping.offersCheck && button('Check on a second page', () => act('bg:startCheck', { ...tab, id })),
  );
}

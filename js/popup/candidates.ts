import type { EngineQuery, PresentCandidateRow, PresentRemark } from '../shared/protocol';
import { h } from '../ui/dom';
import { type State, send, tab } from '../ui/page';
import { badge, copy, iconButton } from '../ui/parts';

const nothing: EngineQuery = { candidate: { kind: 'css', selector: '', score: 0, count: 0 } };

/** Boxes fade by themselves, so that none outlives the popup. Drawing them this often keeps them. */
const RENEW_MS = 2000;
let renewal: number | undefined;

/** Boxes a query's matches, for as long as the holder is in the popup. If the page cannot be asked, the counts say so. */
export function highlight(query: EngineQuery = nothing, holder?: Node) {
  clearTimeout(renewal);
  if (holder) renewal = setTimeout(() => (holder.isConnected ? highlight(query, holder) : highlight()), RENEW_MS);
  send('bg:highlightSelector', { ...tab, selector: query.candidate, within: query.within }).catch(() => {});
}

/** The listeners that highlight while the pointer or the focus is in an element. */
export function highlighting(query: EngineQuery) {
  const show = (event: Event) => highlight(query, event.currentTarget as Node);
  const hide = () => highlight();
  return { onmouseenter: show, onfocusin: show, onmouseleave: hide, onfocusout: hide };
}

export function copyButton(state: State, code: string, what: string) {
  return iconButton('copy', `Copy ${what}`, () => copy(code, state.popup?.copied), { title: code });
}

export function candidates(state: State, label: string, rows: PresentCandidateRow[], counts?: PresentRemark[]) {
  const item = (row: PresentCandidateRow, count?: PresentRemark) =>
    h(
      'li',
      { class: 'candidate', ...highlighting(row.query) },
      badge(row.score, 'Estimated chance that it survives a change of the site'),
      h('code', {}, row.text),
      copyButton(state, row.code, row.text),
      h('p', { class: 'muted' }, count && [h('span', { class: `count ${count.tone ?? ''}` }, count.text), ' · '], row.about),
    );
  return h(
    'ul',
    { class: 'list', 'aria-label': label },
    rows.map((row, at) => item(row, counts?.[at])),
  );
}

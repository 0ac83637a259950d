import type { EngineQuery, PresentInspectionView } from '../../shared/protocol';
import { h, typedIn } from '../../ui/dom';
import { check, report, type State, send, tab } from '../../ui/page';
import { badge, notice } from '../../ui/parts';
import { candidates, copyButton, highlight, highlighting } from '../candidates';
import type { Panel } from '../panel';

function findings(state: State, found: PresentInspectionView) {
  const { problem, mistake, count, fragile, sturdier } = found;
  if (problem) return notice('bad', problem);
  if (mistake) {
    const place = h('code', {}, mistake.before, h('mark', {}, mistake.at), mistake.after);
    return notice('bad', h('div', { class: 'stack tight' }, h('p', {}, mistake.message), place));
  }
  const item = (text: string) => h('li', {}, text);
  return [
    h(
      'div',
      { class: 'row tally', ...(found.query && highlighting(found.query)) },
      count && badge(count),
      h('span', { class: 'muted grow' }, found.dialect),
      found.code && copyButton(state, found.code, 'your selector'),
    ),
    fragile && notice('warn', h('strong', {}, 'What makes it fragile'), h('ul', { class: 'points' }, fragile.map(item))),
    sturdier && [h('h2', {}, 'Sturdier, with the same matches'), candidates(state, 'Sturdier selectors', sturdier)],
    h('p', { class: 'muted' }, found.verdict),
  ];
}

let boxed = '';

/** Highlights the matches when they become another selector's. */
function follow(query?: EngineQuery) {
  const key = JSON.stringify(query ?? '');
  if (key !== boxed) highlight(query);
  boxed = key;
}

export const typedSelector = () => document.querySelector('textarea')?.value;

/** The page is asked while the text is being remembered, and not after. */
function oninput(event: Event) {
  check();
  send('bg:changeView', { ...tab, typed: typedIn(event) }).catch(report);
}

function draw(state: State) {
  const { typed, blocked } = state.popup ?? {};
  const { inspection } = state.live;
  follow(inspection?.query);
  const box = h(
    'textarea',
    {
      class: 'code',
      rows: 3,
      autofocus: true,
      spellcheck: 'false',
      disabled: Boolean(blocked),
      'aria-label': 'Selector',
      'aria-invalid': String(Boolean(inspection?.mistake)),
      placeholder: 'CSS, XPath or a Playwright chain',
      oninput,
    },
    typed,
  );
  const hint = h('p', { class: 'muted' }, 'Type or paste a selector to see what it matches, what may break it, and a sturdier one.');
  return [box, h('div', { class: 'stack', 'aria-live': 'polite' }, inspection ? findings(state, inspection) : hint)];
}

export const testerPanel: Panel = { id: 'tester', title: 'Try a selector', draw };

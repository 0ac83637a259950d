import { h } from '../ui/dom';
import { refresh, type State, start } from '../ui/page';
import { notice } from '../ui/parts';
import { backendSection } from './panels/backend';
import { historySection } from './panels/history';
import { selectorsSection, sitesSection } from './panels/settings';
import './options.css';

const sections = [selectorsSection, sitesSection, historySection, backendSection];

function draw(state: State) {
  return h(
    'main',
    {},
    h('h1', {}, 'Holdfast options'),
    state.failures?.map((failure) => notice('bad', failure)),
    sections.map(({ id, title, about, draw }) =>
      h(
        'section',
        { id, class: 'stack', 'aria-label': title },
        h('div', {}, h('h2', {}, title), h('p', { class: 'muted' }, about)),
        draw(state),
      ),
    ),
  );
}

start({ request: { forOptions: true }, draw }).then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
window.addEventListener('focus', refresh);

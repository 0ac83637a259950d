import { h } from '../ui/dom';
import { refresh, type State, start } from '../ui/page';
import { notice } from '../ui/parts';
import { sections } from './slots';
import './options.css';

function draw(state: State) {
  return h(
    'main',
    {},
    h('h1', {}, 'Holdfast options'),
    Object.values(state.failures ?? {}).map((failure) => notice('bad', failure)),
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

sections.sort((a, b) => a.order - b.order);
start({ draw }).then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
window.addEventListener('focus', refresh);

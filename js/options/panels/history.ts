import { h } from '../../ui/dom';
import { clearButton, exportButtons, historyTrouble } from '../../ui/history';
import { act, report, type State, say } from '../../ui/page';
import { button } from '../../ui/parts';
import type { Section } from '../section';

function draw({ history }: State) {
  if (!history) return;
  if (history.trouble) return historyTrouble(history);
  const onchange = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    // One byte past the limit is enough for the worker to refuse a file.
    const text = await input.files?.[0]
      ?.slice(0, history.maxImport + 1)
      .text()
      .catch(report);
    input.value = '';
    const outcome = text !== undefined && (await act('bg:importHistory', { text }));
    if (outcome) say(outcome);
  };
  return h(
    'div',
    { class: 'card row wrap' },
    h('span', { class: 'grow' }, history.total),
    h('input', { type: 'file', id: 'import', accept: '.json,application/json', hidden: true, onchange }),
    button('Import…', () => document.getElementById('import')?.click()),
    exportButtons(history),
    clearButton(history),
  );
}

export const historySection: Section = {
  id: 'history',
  title: 'History',
  about: 'Your picks, kept in this browser. An import adds to them and removes nothing.',
  draw,
};

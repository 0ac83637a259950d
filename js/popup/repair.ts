import type { PresentEntryView, PresentRepairView } from '../shared/protocol';
import { h } from '../ui/dom';
import { act, say, tab } from '../ui/page';
import { button, notice } from '../ui/parts';
import { highlighting } from './candidates';

/** Shows what an entry would become. The focus goes to the proposal, which highlights its element. */
export async function proposeRepair(id: string) {
  await act('bg:proposeRepair', { ...tab, id });
  document.querySelector<HTMLElement>('.proposal button')?.focus();
}

export function proposal({ id }: PresentEntryView, { row, changes }: PresentRepairView) {
  const apply = async () => (await act('bg:applyRepair', { ...tab, id })) === null && say({ text: 'Repaired.' });
  const { onmouseenter, onfocusin } = highlighting(row.query);
  return notice(
    'info proposal',
    h(
      'div',
      { class: 'stack', 'data-key': 'proposal', onmouseenter, onfocusin },
      h('p', {}, h('strong', {}, 'Is it the highlighted one? '), changes?.join(' ')),
      h('code', {}, row.text),
      h(
        'div',
        { class: 'row' },
        button('Use this selector', apply, { class: 'primary', autofocus: true }),
        button('Keep the old one', () => act('bg:changeView', { ...tab, dropRepair: true })),
      ),
    ),
  );
}

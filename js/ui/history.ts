import type { PresentHistoryView } from '../shared/protocol';
import { act } from './page';
import { button, confirm, download, trouble } from './parts';

export const historyTrouble = (view: PresentHistoryView) => trouble(view.trouble, 'Rebuild', () => act('bg:recoverHistory', null));

export function exportButtons(view: PresentHistoryView, props = {}) {
  const disabled = !view.clearAll;
  return [
    button('Export history', () => act('bg:exportHistory', null).then(download), { disabled, ...props }),
    button('Export named', () => act('bg:exportSelectors', null).then(download), {
      disabled,
      title: 'Save the named entries as a selector file for holdfast check',
      ...props,
    }),
  ];
}

export function clearButton(view: PresentHistoryView, props = {}) {
  const clear = (named: boolean) => () => act('bg:clearHistory', { named });
  const ask = () =>
    confirm('Clear the history?', 'This cannot be undone.', [view.clearUnnamed, clear(false)], [view.clearAll, clear(true)]);
  return button('Clear…', ask, { disabled: !view.clearAll, ...props });
}

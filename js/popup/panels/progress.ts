import { h } from '../../ui/dom';
import { act, type State } from '../../ui/page';
import { button, notice } from '../../ui/parts';

export function progressBanner({ progress }: State) {
  if (!progress) return;
  const end = button(progress.end, () => act('bg:cancelPickerSession', { sessionId: progress.sessionId }));
  return notice(progress.tone, h('div', { class: 'row' }, h('p', { class: 'grow' }, progress.text), end));
}

import { h } from '../../ui/dom';
import { act } from '../../ui/page';
import { button, notice } from '../../ui/parts';
import { banners } from '../slots';

banners.push(({ sections: { progress } }) => {
  if (!progress) return;
  const end = button(progress.end, () => act('bg:cancelPickerSession', { sessionId: progress.sessionId }));
  return notice(progress.tone, h('div', { class: 'row' }, h('p', { class: 'grow' }, progress.text), end));
});

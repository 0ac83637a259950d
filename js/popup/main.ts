import type { PopupView } from '../shared/protocol';
import { account } from '../ui/account';
import { h } from '../ui/dom';
import { icon } from '../ui/icons';
import { act, report, type State, send, start, tab } from '../ui/page';
import { button, iconButton, menu, notice, trouble } from '../ui/parts';
import { highlighting } from './candidates';
import type { Panel } from './panel';
import { historyPanel } from './panels/history';
import { progressBanner } from './panels/progress';
import { resultPanel } from './panels/result';
import { checkBanner } from './panels/second-page';
import { tablePanel } from './panels/table';
import { testerPanel, typedSelector } from './panels/tester';
import { leaveFor } from './picking';
import './popup.css';

const panels = [resultPanel, tablePanel, testerPanel, historyPanel];

function header(view: PopupView) {
  return h(
    'header',
    { class: 'stack' },
    h(
      'div',
      { class: 'row' },
      h('h1', { class: 'grow' }, 'Holdfast'),
      h('span', { class: 'muted', 'aria-hidden': 'true' }, 'Copy for'),
      menu('Copy for', view.tools, (tool) => act('bg:setPreference', { tool })),
      iconButton('options', 'Options', () => chrome.runtime.openOptionsPage().catch(report)),
    ),
    view.blocked ? notice('', view.blocked) : pickButtons(view),
    view.parent &&
      notice(
        'info parent',
        h(
          'div',
          { class: 'row', ...highlighting(view.parent.query) },
          h('span', { class: 'grow clip' }, h('strong', {}, 'Relative to '), h('bdi', {}, view.parent.label)),
          iconButton('close', 'Stop using this parent', () => act('bg:changeView', { ...tab, dropParent: true })),
        ),
      ),
  );
}

function pickButtons(view: PopupView) {
  const pick = (mode: string) => leaveFor(send('bg:pickFromPopup', { ...tab, mode }));
  return h(
    'div',
    { class: 'row picking' },
    button([icon('pick'), 'Pick'], () => pick('single'), { class: 'primary', title: 'Pick an element' }),
    button([icon('list'), 'List'], () => pick('list'), { title: 'Pick a list' }),
    button([icon('parent'), 'Parent'], () => leaveFor(send('bg:chooseParent', tab)), {
      title: 'Choose a parent, and get selectors relative to it',
    }),
    menu('What the selector is for', view.intents, (intent) => act('bg:setPreference', { intent })),
  );
}

function tabs(current: Panel) {
  // The arrow keys click too, and keep the focus on the tabs.
  const show = async (panel: Panel, byPointer: boolean) => {
    await act('bg:changeView', { ...tab, panel: panel.id });
    if (byPointer) document.querySelector<HTMLElement>('[role=tabpanel] [autofocus]')?.focus();
  };
  const onkeydown = (event: KeyboardEvent) => {
    const buttons = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
    const at = buttons.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % buttons.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    buttons.at(to)?.focus();
    buttons.at(to)?.click();
  };
  const one = (panel: Panel) =>
    button(panel.title, (event) => show(panel, event.isTrusted), {
      role: 'tab',
      id: `tab-${panel.id}`,
      'aria-selected': String(panel === current),
      tabindex: panel === current ? 0 : -1,
    });
  return h('div', { role: 'tablist', 'aria-label': 'Panels', onkeydown }, panels.map(one));
}

function draw(state: State) {
  const { popup, settings } = state;
  const failures = state.failures?.map((failure) => notice('bad', failure));
  if (!popup) return h('main', {}, failures);
  const current = panels.find(({ id }) => id === popup.panel) ?? panels[0];
  const footer = current.footer?.(state);
  return [
    header(popup),
    h(
      'main',
      {},
      tabs(current),
      h(
        'div',
        { role: 'tabpanel', 'aria-labelledby': `tab-${current.id}`, 'data-key': current.id, class: 'stack scroll' },
        failures,
        trouble(settings?.trouble, 'Reset', () => act('bg:recoverSettings', null)),
        account(state),
        progressBanner(state),
        checkBanner(state),
        current.draw(state),
      ),
    ),
    footer && h('footer', { class: 'row' }, footer),
  ];
}

start({ request: tab, draw, check: () => send('bg:checkView', { ...tab, typed: typedSelector() }) }).then(() => {
  (document.querySelector<HTMLElement>('[autofocus]') ?? document.querySelector<HTMLElement>('.primary'))?.focus();
});

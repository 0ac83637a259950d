import type { PresentSettingsForm } from '../../shared/protocol';
import { h } from '../../ui/dom';
import { act, type State, say } from '../../ui/page';
import { button, confirm, field, trouble } from '../../ui/parts';
import type { Section } from '../section';

/** Sends a form. Once it is taken, the form shows what was stored in place of what was typed. */
function submitting(submit: (data: FormData) => Promise<null | undefined>, done: string) {
  return async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    if ((await submit(new FormData(form))) !== null) return;
    form.reset();
    say({ text: done });
  };
}

function settingsForm({ site, testIds, neverAttributes, neverPatterns, noText }: PresentSettingsForm, inherited: string) {
  const save = (data: FormData) =>
    act('bg:saveSettings', {
      site,
      testIds: String(data.get('testIds')),
      neverAttributes: String(data.get('neverAttributes')),
      neverPatterns: String(data.get('neverPatterns')),
      noText: data.has('noText'),
    });
  const remove = () => confirm(`Remove ${site}?`, 'Its settings are lost.', ['Remove', () => act('bg:removeSite', { site })]);
  const code = { class: 'code', spellcheck: 'false', autocomplete: 'off' };
  return h(
    'form',
    { class: 'card stack', 'data-key': site, 'aria-label': `Settings for ${site || 'all sites'}`, onsubmit: submitting(save, 'Saved.') },
    site && h('h3', {}, site),
    field(
      'Test id attributes',
      h('input', { ...code, name: 'testIds', value: testIds, placeholder: inherited }),
      !site && 'The attributes that your team puts on elements for tests. Earlier ones win.',
    ),
    field(
      'Attributes never to use',
      h('input', { ...code, name: 'neverAttributes', value: neverAttributes }),
      !site && 'Such as id, class or data-track-*. A * stands for any run of characters.',
    ),
    field(
      'Values never to use',
      h('textarea', { ...code, name: 'neverPatterns', rows: 2 }, neverPatterns),
      !site && 'Ids, classes, attribute values and texts, one on each line, such as css-*.',
    ),
    h(
      'label',
      { class: 'row' },
      h('input', { type: 'checkbox', name: 'noText', checked: noText }),
      'Use no text that a translation would change',
    ),
    h('div', { class: 'row' }, h('button', { class: 'primary' }, 'Save'), site && button('Remove site…', remove)),
  );
}

function general({ settings }: State) {
  if (settings?.trouble) return trouble(settings.trouble, 'Reset', () => act('bg:recoverSettings', null));
  return settings && settingsForm(settings.general, settings.usualTestIds);
}

function sites({ settings }: State) {
  if (!settings || settings.trouble) return;
  const add = (data: FormData) => act('bg:addSite', { site: String(data.get('site')) });
  return [
    settings.sites?.map((site) => settingsForm(site, settings.generalTestIds)),
    h(
      'form',
      { class: 'row', 'data-key': '+', onsubmit: submitting(add, 'Added.') },
      h('input', { class: 'grow', name: 'site', required: true, 'aria-label': 'Site', placeholder: 'example.com or localhost:3000' }),
      h('button', {}, 'Add site'),
    ),
  ];
}

export const selectorsSection: Section = {
  id: 'selectors',
  title: 'Selectors',
  about: 'What selectors may rest on, on every site.',
  draw: general,
};

export const sitesSection: Section = {
  id: 'sites',
  title: 'Sites',
  about: 'For a site and its subdomains. Its test ids replace those above, and whatever either bars is barred.',
  draw: sites,
};

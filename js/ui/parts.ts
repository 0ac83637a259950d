import type { PresentChoice, PresentDownload, PresentRemark, PresentTrouble } from '../shared/protocol';
import { type Child, h, type Props, typedIn } from './dom';
import { type Icon, icon } from './icons';
import { report, say } from './page';

/** Its class may be primary, quiet or danger. */
export function button(label: Child, onclick: (event: MouseEvent) => unknown, props: Props = {}) {
  return h('button', { type: 'button', onclick, ...props }, label);
}

export function iconButton(name: Icon, label: string, onclick: (event: MouseEvent) => unknown, props: Props = {}) {
  return button(icon(name), onclick, { class: 'quiet', 'aria-label': label, title: label, ...props });
}

export function badge(remark: PresentRemark, title?: string) {
  return h('span', { class: `badge ${remark.tone ?? ''}`, title }, remark.text);
}

/** The tone is '', info, good, warn or bad. */
export function notice(tone: string | undefined, ...children: Child[]) {
  return h('div', { class: `notice ${tone ?? ''}` }, children);
}

export function field(label: string, control: Child, hint?: Child) {
  return h('label', { class: 'field' }, h('span', {}, label), control, h('span', { class: 'muted' }, hint));
}

/** Goes back to the stored choice if choose resolves to undefined, as act does on an error. */
export function menu(label: string, choices: PresentChoice[] | null, choose: (value: string) => Promise<unknown>) {
  const options = choices?.map(({ value, label, chosen }) => h('option', { value, selected: chosen }, label));
  const onchange = async (event: Event) => {
    if ((await choose(typedIn(event))) !== undefined) return;
    for (const option of (event.target as HTMLSelectElement).options) option.selected = option.defaultSelected;
  };
  return h('select', { 'aria-label': label, title: label, onchange }, options);
}

/** Why something stored cannot be read, with the way out if there is one. */
export function trouble(cause: PresentTrouble | undefined, label: string, recover: () => unknown) {
  return (
    cause && notice('bad', h('div', { class: 'row' }, h('p', { class: 'grow' }, cause.text), cause.recoverable && button(label, recover)))
  );
}

/** Asks before something is lost. Each answer is a label and what it does; one without a label is left out. */
export function confirm(question: string, detail: string, ...answers: [string | undefined, () => unknown][]) {
  const choose = (action?: () => unknown) => () => {
    dialog.close();
    action?.();
  };
  const buttons = answers.map(([label, action]) => label && button(label, choose(action), { class: 'danger' }));
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-label': question, onclose: () => dialog.remove() },
    h(
      'div',
      { class: 'stack' },
      h('h2', {}, question),
      h('p', {}, detail),
      h('div', { class: 'row wrap' }, button('Cancel', choose()), buttons),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

export function copy(text: string, done: PresentRemark = { text: 'Copied.' }) {
  return navigator.clipboard.writeText(text).then(() => say(done), report);
}

export function download(file: PresentDownload | undefined) {
  if (!file) return;
  // The address lasts as long as this page does, because a browser may read it late.
  h('a', { href: URL.createObjectURL(new Blob([file.text], { type: 'application/octet-stream' })), download: file.name }).click();
  say(file.outcome);
}

// Says which of some texts repeat what a field holds, as the address and the title of a search's results do.
// Only that leaves the page, and never a field's value.
import type { OverlayTexts } from '../shared/protocol';

const FIELDS = 'textarea:read-write, input:read-write:not([type=password])';
/** Shorter values, such as a quantity, turn up in an address by chance. */
const MIN_LENGTH = 3;

const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function valuesIn(root: Document | ShadowRoot): string[] {
  const { querySelectorAll } = root === document ? Document.prototype : DocumentFragment.prototype;
  const values = [...querySelectorAll.call(root, FIELDS)].map((field) => plain((field as HTMLInputElement).value));
  for (const { shadowRoot } of querySelectorAll.call(root, '*')) if (shadowRoot instanceof ShadowRoot) values.push(...valuesIn(shadowRoot));
  return values;
}

const pathOf = ({ pathname, search, hash }: URL | Location) => pathname + search + hash;

export function echoed({ url, parts, title }: OverlayTexts): OverlayTexts | null {
  if (pathOf(new URL(url)) !== pathOf(location)) return null;
  const typed = new Set(valuesIn(document).filter((value) => value.length >= MIN_LENGTH || /\p{L}/u.test(value)));
  const inTitle = [...typed].some((value) => plain(title).includes(value));
  return { url, parts: (parts ?? []).filter((part) => typed.has(plain(part))), title: inTitle ? title : '' };
}

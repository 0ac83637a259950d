import type { Child } from '../ui/dom';
import type { State } from '../ui/page';

export interface Section {
  /** Also its fragment in the page's address. */
  id: string;
  title: string;
  about: string;
  draw(state: State): Child;
}

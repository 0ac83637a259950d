// A module in panels/ adds itself to the options page here.
import type { Child } from '../ui/dom';
import type { State } from '../ui/page';

export interface Section {
  /** Also its fragment in the page's address. */
  id: string;
  title: string;
  about: string;
  /** Sections stand in the order of these numbers. */
  order: number;
  draw(state: State): Child;
}

export const sections: Section[] = [];

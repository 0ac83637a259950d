// A module in panels/ adds itself to the popup here.
import type { Child } from '../ui/dom';
import type { State } from '../ui/page';

export interface Panel {
  id: string;
  title: string;
  /** Panels stand in the order of these numbers. */
  order: number;
  draw(state: State): Child;
  /** Stays in view under the part that scrolls. */
  footer?(state: State): Child;
}

export const panels: Panel[] = [];

type Slot = ((state: State) => Child)[];

/** Drawn above every panel. */
export const banners: Slot = [];

/** Drawn under the candidates of the opened entry. */
export const entryExtras: Slot = [];

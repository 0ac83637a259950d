import type { Child } from '../ui/dom';
import type { State } from '../ui/page';

export interface Panel {
  id: string;
  title: string;
  draw(state: State): Child;
  /** Stays in view under the part that scrolls. */
  footer?(state: State): Child;
}

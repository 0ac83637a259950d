import { report } from '../ui/page';

/** Gets out of the picker's way once a message has started it, or says why it could not. */
export function leaveFor(starting: Promise<unknown>) {
  return starting.then(() => window.close(), report);
}

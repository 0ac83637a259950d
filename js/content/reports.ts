// Sends the person's actions to the picker, one at a time and in order.
import { describe } from '../shared/failure';
import { send, unwrap } from '../shared/messaging';
import type { OverlayEvent, OverlayStance } from '../shared/protocol';
import { persistently, request } from './module';
import { sendQuickly } from './ports';

const frameMark = Math.random().toString(36).slice(2);
let lastId = 0;

export const nextEventId = () => `${frameMark}.${++lastId}`;

/** The next hover makes up for a lost one. */
export const toWorker = (event: OverlayEvent): Promise<unknown> =>
  (event.action === 'hover' && sendQuickly(event)) || persistently(() => send('bg:pickerEvent', event));

/** `giveUp` is called when nobody is left to hear of the session, as after the extension's removal. */
export function reporter(stance: () => OverlayStance | undefined, giveUp: (sessionId: string) => void) {
  const queue: OverlayEvent[] = [];

  const isCurrent = (event: OverlayEvent) => stance()?.sessionId === event.sessionId;

  async function toModule(event: OverlayEvent) {
    try {
      unwrap(await request({ type: 'cs:pickerEvent', payload: event }));
    } catch (thrown) {
      if (!isCurrent(event)) return;
      const error = describe(thrown);
      if (error.name === 'NoModule' || error.name === 'NoPicker') await toWorker(event);
      else await persistently(() => send('bg:reportPickerError', { sessionId: event.sessionId, error }));
    }
  }

  async function drain() {
    for (; queue.length > 0; queue.shift()) {
      const [event] = queue;
      if (!isCurrent(event)) continue;
      await (stance()?.inPage && window === top ? toModule(event) : toWorker(event)).catch(() => giveUp(event.sessionId));
    }
  }

  return (event: OverlayEvent) => {
    // Only the pointer's latest place matters. The first in the queue is already on its way.
    if (queue.length > 1 && event.action === 'hover' && queue[queue.length - 1].action === 'hover') queue.pop();
    if (queue.push(event) === 1) void drain();
  };
}

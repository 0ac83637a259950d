import { report, send, tab } from '../ui/page';

/** Starts the picker, and gets out of its way. */
export function startPicking(mode: string, purpose?: string) {
  return send('bg:startPickerSession', { ...tab, mode, purpose }).then(() => window.close(), report);
}

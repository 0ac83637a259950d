import { refresh, send, tab } from '../ui/page';

const everyMs = 1500;
let watching = false;
let shown = 0;

/** Keeps asking the page for previews, for as long as one is on show. */
export function watchPreviews() {
  const ask = async () => {
    watching = Boolean(document.querySelector('.previewed'));
    if (!watching) return;
    // A page that cannot be asked says so in the preview.
    const changed = await send('bg:readPreviews', tab).catch(() => shown);
    if (changed !== shown) await refresh();
    shown = changed;
    setTimeout(ask, everyMs);
  };
  if (!watching) setTimeout(ask);
  watching = true;
}

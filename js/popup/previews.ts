import { refresh, send, tab } from '../ui/page';

const everyMs = 1500;
let watching = false;

/** Keeps asking the page for previews, for as long as one is on show. */
export function watchPreviews() {
  const ask = async () => {
    watching = Boolean(document.querySelector('.previewed'));
    if (!watching) return;
    // A page that cannot be asked says so in the preview.
    if (await send('bg:readPreviews', tab).catch(() => false)) await refresh();
    setTimeout(ask, everyMs);
  };
  if (!watching) setTimeout(ask);
  watching = true;
}

import type { WebextRequest, WebextResponse } from '../shared/protocol';

/** The browser stops a worker after 30 seconds without an event or a call to its API. */
const KEEP_ALIVE_MS = 20_000;

export async function keepingAlive<T>(work: Promise<T>): Promise<T> {
  const timer = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
  }
}

export async function fetchText({ url, method, headers, body, cookies }: WebextRequest, signal: AbortSignal): Promise<WebextResponse> {
  const response = await fetch(url, { method, headers, body, signal, redirect: 'error', credentials: cookies ? 'include' : 'omit' });
  const { status, statusText } = response;
  return { status, statusText, headers: Object.fromEntries(response.headers), body: await response.text() };
}

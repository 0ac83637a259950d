// The secrets of a sign-in (RFC 7636). The browser makes them, because Go's crypto packages would add much to the module.
import type { WebextProofKey } from '../shared/protocol';

const urlSafe = (bytes: Uint8Array) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

const random = () => urlSafe(crypto.getRandomValues(new Uint8Array(32)));

export async function proofKey(): Promise<WebextProofKey> {
  const verifier = random();
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier));
  return { state: random(), verifier, challenge: urlSafe(new Uint8Array(digest)) };
}

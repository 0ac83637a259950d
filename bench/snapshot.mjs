// Times `holdfast snapshot` beside Playwright's ariaSnapshot() on each saved page of a folder.
//
//   node bench/snapshot.mjs HOLDFAST FOLDER [EVERY]
//
// Both are connected before the clock starts, and each gets a freshly loaded page into which it has to
// put its script. Holdfast also verifies a selector for every ref, and remembers the refs. The third
// column is Playwright with its script already in the page.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const [program, folder, every = '1'] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node bench/snapshot.mjs HOLDFAST FOLDER [EVERY]');
  process.exit(2);
}
const files = readdirSync(folder)
  .filter((name) => name.endsWith('.html'))
  .filter((_, i) => i % Number(every) === 0);

const site = createServer((request, response) => {
  const file = files[Number(request.url.slice(1))];
  if (!file) return response.writeHead(404).end();
  response.writeHead(200, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
  });
  response.end(readFileSync(path.join(folder, file)));
}).listen(0, '127.0.0.1');
await once(site, 'listening');

const profile = mkdtempSync(path.join(tmpdir(), 'holdfast-bench-'));
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHROME ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
  args: ['--remote-debugging-port=0', '--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const [page] = browser.pages();
const [port] = readFileSync(path.join(profile, 'DevToolsActivePort'), 'utf8').split('\n');

const holdfast = spawn(program, ['mcp', '--cdp', `127.0.0.1:${port}`], { stdio: ['pipe', 'pipe', 'inherit'] });
const replies = createInterface(holdfast.stdout)[Symbol.asyncIterator]();
const send = (message) => holdfast.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
let lastId = 0;
async function request(method, params) {
  send({ id: ++lastId, method, params });
  const { result, error } = JSON.parse((await replies.next()).value);
  if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
  return result;
}
const snapshot = () => request('tools/call', { name: 'snapshot', arguments: { timeout: '2m' } });

async function timeOnFreshPage(index, work, prepare) {
  await page.goto(`http://127.0.0.1:${site.address().port}/${index}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await prepare?.();
  const start = performance.now();
  await work();
  return performance.now() - start;
}

try {
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } });
  send({ method: 'notifications/initialized' });
  await snapshot();
  const ariaSnapshot = () => page.locator(':root > body').ariaSnapshot({ timeout: 120_000 });
  const row = (times, name) => console.log(...times.map((ms) => ms.toFixed(0).padStart(10)), name);
  let totals = [0, 0, 0];
  console.log('  holdfast playwright  preloaded (ms)');
  for (const [index, file] of files.entries()) {
    const preloaded = await timeOnFreshPage(index, ariaSnapshot, () => page.locator('html').count());
    const times = [await timeOnFreshPage(index, snapshot), await timeOnFreshPage(index, ariaSnapshot), preloaded];
    totals = totals.map((total, i) => total + times[i]);
    row(times, file);
  }
  const means = totals.map((total) => total / files.length);
  row(means, `mean of ${files.length}; ratios ${(means[0] / means[1]).toFixed(2)} and ${(means[0] / means[2]).toFixed(2)}`);
} finally {
  holdfast.stdin.end();
  await browser.close();
  site.close();
  rmSync(profile, { recursive: true });
}

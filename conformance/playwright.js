// Starts a browser under Playwright, then answers one line of JSON for each that it reads:
// {code, input} runs as the body of an async function of (page, input, paths).
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const [executablePath, profile, ...flags] = process.argv.slice(2);
const context = await chromium.launchPersistentContext(profile, { executablePath, args: [...flags, '--remote-debugging-port=0'] });
const [page] = context.pages();

// The addresses of a locator's matches, in the form of page.Path, or why it has none.
const paths = (locator) =>
  locator
    .evaluateAll((elements) =>
      elements.map((element) => {
        const path = [];
        const read = (node, name) => Object.getOwnPropertyDescriptor(Node.prototype, name).get.call(node);
        for (let node = element; node; ) {
          const type = read(node, 'nodeType');
          const outer = type === 9 ? node.defaultView.frameElement : type === 11 ? node.host : read(node, 'parentNode');
          const siblings = () => [...read(outer, 'childNodes')].filter((child) => read(child, 'nodeType') === 1);
          if (outer) path.unshift(type === 9 ? 'frame' : type === 11 ? 'shadow' : siblings().indexOf(node));
          node = outer;
        }
        return JSON.stringify(path);
      }),
    )
    .catch((error) => [error.message]);

const AsyncFunction = (async () => {}).constructor;
for await (const line of createInterface({ input: process.stdin })) {
  const { code, input } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: await new AsyncFunction('page', 'input', 'paths', code)(page, input, paths) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
await context.close();

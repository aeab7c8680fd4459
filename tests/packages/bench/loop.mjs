// The usual way to scan with Playwright. As a program, it prints the number of failing elements on the given pages.
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';

export async function openLoop(executablePath) {
  const browser = await chromium.launch({ executablePath });
  const page = await (await browser.newContext()).newPage();
  return {
    async scan(url) {
      await page.goto(url, { waitUntil: 'networkidle' });
      const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
      const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
      return violations.flatMap(({ nodes }) => nodes).length;
    },
    close: () => browser.close(),
  };
}

if (process.argv[1] === import.meta.filename) {
  const [executablePath, ...urls] = process.argv.slice(2);
  const loop = await openLoop(executablePath);
  let failing = 0;
  for (const url of urls) failing += await loop.scan(url);
  await loop.close();
  console.log(failing);
}

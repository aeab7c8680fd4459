// Opens a project's report from the disk, as its reader does.
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

import { installedBrowser, QUICK_BROWSER } from '../support/installed-browser.mjs';

const browser = await chromium.launch({ executablePath: QUICK_BROWSER ?? installedBrowser() });
after(() => browser.close());

/** The page has `troubles`: its errors, its dialogs and each request for another file. */
export async function openReport(file, options) {
  const page = await (await browser.newContext(options)).newPage();
  const address = pathToFileURL(file).href;
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('dialog', (dialog) => (troubles.push(dialog.message()), dialog.dismiss()));
  page.on('request', (request) => request.url().startsWith(address) || troubles.push(request.url()));
  await page.goto(address);
  return Object.assign(page, { troubles, address });
}

export const textsOf = async (locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

/** The share of a picture's pixels that have each of these colours. */
export function sharesOf(image, colours) {
  return image.evaluate(async (element, colours) => {
    element.loading = 'eager';
    await element.decode();
    const { naturalWidth: width, naturalHeight: height } = element;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(await createImageBitmap(element), 0, 0, width, height);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    const value = (colour) => Number(`0xff${colour.match(/\w\w/g).toReversed().join('')}`);
    return colours.map(value).map((colour) => pixels.filter((pixel) => pixel === colour).length / pixels.length);
  }, colours);
}

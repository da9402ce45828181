import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/**
 * Starts Chromium for a test file, and gives the function that opens a tab. A test fails if its tab
 * throws, breaks the content security policy, or asks anything of another host.
 */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath:
        process.env.ONTOLOOM_BROWSER_PATH ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu'],
    });
  });
  afterAll(() => browser.close());

  return async function openTab(url: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'confirm') faults.push(`A script ran: ${dialog.message()}`);
      void dialog.accept();
    });
    await page.route(
      (address) => address.origin !== new URL(url).origin,
      (route) => {
        faults.push(`A request to ${route.request().url()}`);
        return route.abort();
      },
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).first().click();
export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole('link', { name, exact: true }).first().click();
export const fill = (page: Page, label: string, text: string) =>
  page.getByLabel(label, { exact: true }).fill(text);
export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** Clears the editor by its own keys: Chromium's way of replacing a selection adds an inline style. */
export async function writeQuery(page: Page, query: string) {
  const editor = page.getByRole('textbox', { name: 'Query' });
  await editor.press('ControlOrMeta+a');
  await editor.press('Backspace');
  await page.keyboard.insertText(query);
}

export async function signIn(page: Page, token: string) {
  await follow(page, 'Sign in');
  await fill(page, 'Token', token);
  await press(page, 'Sign in');
  await sees(page, 'Sign out');
}

export async function settled(page: Page) {
  await page.locator('h1').waitFor();
  await page.waitForLoadState('networkidle');
  await expect.poll(() => page.locator('.loading').count(), { timeout: 60_000 }).toBe(0);
}

/** What axe finds serious or critical. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate<{ violations }>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

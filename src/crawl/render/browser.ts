/** Finds and starts a browser that cannot reach the network by itself. */

import type { Browser } from 'playwright-core';
import { messageOf, Problem } from '../../problems/problem.js';

export interface BrowserSettings {
  readonly browserPath: string;
  readonly browserSandbox: boolean;
}

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/**
 * The renderer answers a page's requests itself. What it cannot intercept (WebSocket, WebRTC, prefetching)
 * is sent to a proxy whose name, like every other, does not resolve.
 */
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--proxy-server=http://none.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

export async function launchBrowser({ browserPath, browserSandbox }: BrowserSettings): Promise<Browser> {
  const executablePath = await findBrowser(browserPath);
  if (browserSandbox && process.getuid?.() === 0) {
    const advice = 'The operator can run the server as another user, or turn the setting browserSandbox off.';
    throw new Problem(
      'forbidden',
      `Pages are not rendered as root, for whom Chromium has no sandbox. ${advice}`,
    );
  }
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({
      executablePath,
      args: NO_NETWORK,
      chromiumSandbox: browserSandbox,
      // The server shuts down in its own order, and closes the browser then.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    const advice = 'The operator should check the settings browserPath and browserSandbox.';
    throw new Problem(
      'unavailable',
      `Pages cannot be rendered, since the browser did not start (${cause}). ${advice}`,
    );
  }
}

async function findBrowser(browserPath: string): Promise<string> {
  const { default: which } = await import('which');
  for (const command of browserPath ? [browserPath] : COMMANDS) {
    const found = await which(command, { nothrow: true });
    if (found) return found;
  }
  const advice = 'The operator can install Chromium, or name a browser in the setting browserPath.';
  const place = browserPath && ` at ${browserPath}`;
  throw new Problem(
    'unavailable',
    `Pages cannot be rendered, since this server has no browser${place}. ${advice}`,
  );
}

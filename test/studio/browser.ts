// What the studio's Chromium tests share.
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../stand-ins/browser.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

/** One browser for a file's tests. Await it at the top of the file. */
export async function sharedBrowser(options?: Parameters<typeof launchBrowser>[0]): Promise<Browser> {
  const browser = await launchBrowser(options);
  afterAll(() => browser.close());
  return browser;
}

/** A page with no login. The test fails if it throws, breaks its content policy or asks anything of another origin. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const faults: string[] = [];
  const checkHost = (asked: string) => {
    if (/^(http|ws)/.test(asked) && new URL(asked).host !== new URL(url).host) faults.push(`Asked for ${asked}`);
  };
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => checkHost(request.url()));
  page.on("websocket", (socket) => checkHost(socket.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Logs in by `link`, the one with the key, and goes to a route such as `#/inbox`. */
export async function openStudio(
  browser: Browser,
  link: string,
  route = "",
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await openPage(browser, link, options);
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
  if (route) await page.evaluate(`location.hash = ${JSON.stringify(route)}`);
  return page;
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Runs axe in the light theme and in the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  // Only the colours differ in the dark.
  for (const [colorScheme, options] of [
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
    ["light", {}],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run(${JSON.stringify({ ...options, resultTypes: ["violations"] })})`,
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
}

/** Nothing makes the page scroll sideways on a small phone. */
export async function expectFits(page: Page): Promise<void> {
  const before = page.viewportSize() ?? DESKTOP;
  await page.setViewportSize(PHONE);
  await expect.poll(() => page.evaluate("document.documentElement.scrollWidth"), { timeout: 10_000 }).toBe(PHONE.width);
  await page.setViewportSize(before);
}

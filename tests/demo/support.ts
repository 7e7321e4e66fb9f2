// What the end-to-end tests share: one browser for each file, and ways to read a page.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { settled, startDemo } from '../../bench/engines/demo.ts';

export const demo = await startDemo();
afterAll(demo.close);

type Options = BrowserContextOptions & { base?: string; prepare?(page: Page): Promise<unknown> };

/** Opens a link. The test then fails on any uncaught error, or any request to another origin. */
export async function open(
  fragment: string,
  { base = demo.url, prepare, ...options }: Options = {},
) {
  const { page, requests, errors } = await demo.newTab(options);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
    expect(requests.filter((url) => !url.startsWith(base) && !/^(blob|data):/.test(url))).toEqual(
      [],
    );
  });
  await prepare?.(page);
  await page.goto(`${base}#/${fragment}`);
  await settled(page);

  const texts = (selector: string) => page.locator(selector).allTextContents();
  const text = async (selector: string) => (await texts(selector)).join('|');
  /** Does something, and waits for its outcome. */
  const acting =
    <Inputs extends unknown[]>(action: (...inputs: Inputs) => Promise<unknown>) =>
    async (...inputs: Inputs) => {
      await action(...inputs);
      await settled(page);
    };

  return {
    page,
    requests,
    text,
    texts,
    narration: () => text('.narration'),
    /** The cells of each row of the table. */
    rows: () =>
      page
        .locator('tbody tr')
        .evaluateAll((rows: HTMLTableRowElement[]) =>
          rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)),
        ),
    summary: (name: RegExp) => page.getByRole('img', { name }).first().getAttribute('aria-label'),
    pictures: () =>
      page
        .locator('canvas')
        .evaluateAll((all: HTMLCanvasElement[]) => all.map((canvas) => canvas.toDataURL())),
    fragment: () => new URL(page.url()).hash.slice('#/'.length),
    go: acting((target: string) => page.goto(`${base}#/${target}`)),
    click: acting((name: string | RegExp) =>
      page.getByRole('button', { name, exact: true }).click(),
    ),
    press: acting((key: string) => page.keyboard.press(key)),
    choose: acting((label: string, value: string) => page.getByLabel(label).selectOption(value)),
    follow: acting((name: string | RegExp) => page.getByRole('link', { name }).first().click()),
    back: acting(() => page.goBack()),
    /** Whether all of the first such element is in the window. */
    inView: (selector: string) =>
      page
        .locator(selector)
        .first()
        .evaluate((element) => {
          const { top, bottom } = element.getBoundingClientRect();
          return top >= -1 && bottom <= innerHeight + 1;
        }),
    toLastStep: acting(() => page.getByRole('slider', { name: 'Step' }).press('End')),
  };
}

/** Every page, by walking the footer's links. */
export async function* everyPage({ page, go }: Awaited<ReturnType<typeof open>>) {
  for (let path = 'exchange'; path; ) {
    // Splitting climbs for longer at its usual r.
    await go(path === 'failures/measured' ? `${path}?r=10037` : path);
    yield path;
    path = await page.evaluate(
      () => /#\/([^?]*)/.exec(document.querySelector('[rel=next]')?.getAttribute('href'))?.[1],
    );
  }
}

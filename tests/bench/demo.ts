// npm run bench:demo: the demo's frame times at level 5, its longest tasks and its first view.
import { cpus } from 'node:os';
import { markdownTable } from 'markdown-table';
import { ISOLATED } from '../browsers/server.ts';
import { settled, startDemo } from '../demo/browser.ts';

/** Other programs only ever add time, so each figure is the best of this many passes. */
const PASSES = 4;

const LINKS = [
  'exchange?level=5',
  'exchange/inside?level=5',
  'codes',
  'decoding/real?size=5',
  'decoding/real?size=5&zoom=16',
  'decoding/real?size=5&decoder=step-by-step&versus=bit-flipping',
  'inversion?size=5',
  'inversion/chain?size=5',
  'inversion/divsteps?size=5',
  'inversion/jumps?size=5',
  'inversion/race?size=5',
  'inversion/cost?level=5',
  'inversion/hardware?level=5&bus=128',
  'failures',
  'failures/reuse',
  'family?level=5',
];

/** In the page: moves the scrubber once a frame, and times each up to the end of its painting. */
const SCRUB = `(async () => {
  const scrubber = document.querySelector('.scrubber');
  const times = [];
  for (let i = 1; scrubber && i <= 24; i++) {
    const [min, max] = [Number(scrubber.min), Number(scrubber.max)];
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scrubber.value = min + ((i * Math.ceil((max - min) / 24)) % (max - min + 1));
    scrubber.dispatchEvent(new Event('input', { bubbles: true }));
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    times.push(performance.now() - start);
  }
  return times;
})()`;

/** The browser reports only tasks of 50 ms or more. */
const WATCH_TASKS = `globalThis.longest = 0;
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: 'longtask' });`;

const demo = await startDemo(ISOLATED);

async function pass(link: string) {
  const { page } = await demo.newTab();
  await page.addInitScript(WATCH_TASKS);
  await page.goto(`${demo.url}#${link}`);
  await settled(page);
  const frames: number[] = await page.evaluate(SCRUB);
  const longest: number = await page.evaluate('longest');
  await page.close();
  return { frames, longest };
}

try {
  const rows = [['Link', 'Median frame', 'Slowest frame', 'Longest task']];
  for (const link of LINKS.filter((link) => link.includes(process.argv[2] ?? ''))) {
    const passes = [];
    while (passes.length < PASSES) passes.push(await pass(link));
    const frames = passes[0].frames
      .map((_, i) => Math.min(...passes.map(({ frames }) => frames[i])))
      .sort((a, b) => a - b);
    const longest = Math.min(...passes.map(({ longest }) => longest));
    const times = [frames[frames.length >> 1], frames.at(-1)].map((ms) =>
      ms ? `${ms.toFixed(1)} ms` : '',
    );
    rows.push([`\`${link}\``, ...times, longest ? `${Math.round(longest)} ms` : 'under 50 ms']);
  }
  console.log(markdownTable(rows));

  const { page, requests } = await demo.newTab();
  await page.goto(demo.url, { waitUntil: 'networkidle' });
  console.log(`\nFirst view: ${(demo.gzippedSize(requests) / 1000).toFixed(1)} kB gzipped`);
  console.log(
    `Chromium ${page.context().browser().version()}, without a GPU, on ${cpus()[0].model}`,
  );
} finally {
  await demo.close();
}

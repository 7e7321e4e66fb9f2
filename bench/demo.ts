// npm run bench:demo: the demo's frame times at level 5, its longest tasks and its first view.
import { cpus } from 'node:os';
import { markdownTable } from 'markdown-table';

import { settled, startDemo } from './engines/demo.ts';

/** Each figure is the best of this many passes. */
const PASSES = 2;

const LINKS = [
  'exchange?level=5',
  'exchange/inside?level=5',
  'codes',
  'codes/eve',
  'decoding/real?size=5',
  'decoding/real?size=5&zoom=16',
  'decoding/real?size=5&decoder=step-by-step&versus=bit-flipping',
  'decoding/constant-time?size=5',
  'inversion?size=5',
  'inversion/chain?size=5',
  'inversion/divsteps?size=5',
  'inversion/jumps?size=5',
  'inversion/race?size=5&step=1',
  'inversion/cost?level=5',
  'inversion/hardware?level=5&bus=128',
  'failures',
  'failures/measured',
  'failures/reuse',
  'family?level=5',
];

/** In the page: moves the scrubber once a frame, and marks each move in the trace. */
const SCRUB = `(async () => {
  const scrubber = document.querySelector('.scrubber');
  for (let i = 1; scrubber && i <= 25; i++) {
    const [min, max] = [Number(scrubber.min), Number(scrubber.max)];
    await new Promise(requestAnimationFrame);
    performance.mark('scrub');
    scrubber.value = min + ((i * Math.ceil((max - min) / 24)) % (max - min + 1));
    scrubber.dispatchEvent(new Event('input', { bubbles: true }));
  }
  performance.mark('end');
})()`;

/** In a trace, `tts` is when an event began and `tdur` how long it took, in µs of its thread's time. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tts: number;
  tdur?: number;
}

const demo = await startDemo();

/** Milliseconds of the main thread's processor time, which other programs hardly disturb. */
async function pass(link: string) {
  const { page } = await demo.newTab();
  const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  await demo.browser.startTracing(page, { categories });
  await page.goto(`${demo.url}#${link}`);
  await settled(page);
  await page.evaluate(SCRUB);
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(
    `${await demo.browser.stopTracing()}`,
  );
  await page.close();

  const { pid, tid } = traceEvents.find(({ name }) => name === 'end') ?? {};
  const named = (name: string) =>
    traceEvents.filter((event) => event.name === name && event.pid === pid && event.tid === tid);
  // A frame is all that the thread does from one move to the next: script, layout and painting.
  const marks = named('scrub').map(({ tts }) => tts / 1000);
  return {
    frames: marks.slice(1).map((mark, i) => mark - (marks[i] as number)),
    longest: named('RunTask').reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0),
  };
}

try {
  const rows = [['Link', 'Median frame', 'Slowest frame', 'Longest task']];
  for (const link of LINKS.filter((link) => link.includes(process.argv[2] ?? ''))) {
    const passes: Awaited<ReturnType<typeof pass>>[] = [];
    while (passes.length < PASSES) passes.push(await pass(link));
    const frames = (passes[0]?.frames ?? [])
      .map((_, i) => Math.min(...passes.map(({ frames }) => frames[i] as number)))
      .sort((a, b) => a - b);
    const longest = Math.min(...passes.map(({ longest }) => longest));
    const times = [frames[frames.length >> 1], frames.at(-1)].map((ms) =>
      ms ? `${ms.toFixed(1)} ms` : '',
    );
    rows.push([`\`${link}\``, ...times, `${Math.round(longest)} ms`]);
  }
  console.log(markdownTable(rows));

  const { page, requests } = await demo.newTab();
  await page.goto(demo.url, { waitUntil: 'networkidle' });
  console.log(`\nFirst view: ${(demo.gzippedSize(requests) / 1000).toFixed(1)} kB gzipped`);
  console.log(`Chromium ${demo.browser.version()}, without a GPU, on ${cpus()[0]?.model}`);
} finally {
  await demo.close();
}

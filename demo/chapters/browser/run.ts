/** Starts and stops the suite, and keeps its last report while the reader visits other pages. */
import { proxy, wrap } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import { type EngineReport, REPORT_FORMAT } from '../../../bench/suite/results.ts';
import { createStore, useStore } from '../../ui/store.ts';
import type { Measure, Plan } from '../../work/suite-worker.ts';
import SuiteWorker from '../../work/suite-worker.ts?worker';

/** The format of `npm run bench:browsers`, with one engine. */
export interface Report {
  format: number;
  date: string;
  machine: string;
  plan: Plan;
  missing: [];
  engines: [EngineReport & { version: string }];
}

const lastReport = createStore<Report | undefined>(undefined);

/** The engine, by the name that the command line gives it. Every browser also claims to be WebKit. */
function engineName(userAgent: string): string {
  if (userAgent.includes('Firefox/')) return 'firefox';
  return userAgent.includes('Chrome/') ? 'chromium' : 'webkit';
}

function reportOf(plan: Plan, measured: Omit<EngineReport, 'name'>): Report {
  const { userAgent, hardwareConcurrency } = navigator;
  return {
    format: REPORT_FORMAT,
    date: new Date().toISOString(),
    machine: `${hardwareConcurrency} cores`,
    plan,
    missing: [],
    engines: [{ name: engineName(userAgent), version: userAgent, ...measured }],
  };
}

export function useSuite() {
  const [plan, setPlan] = useState<Plan>();
  const [progress, setProgress] = useState({ share: 0, doing: '' });
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    if (!plan) return;
    setProgress({ share: 0, doing: 'Starting' });
    setFailure(undefined);
    const worker = new SuiteWorker();
    const onProgress = proxy((share: number, doing: string) => setProgress({ share, doing }));
    new Promise<Omit<EngineReport, 'name'>>((resolve, reject) => {
      worker.onerror = () => reject(new Error('The worker that runs the suite did not start.'));
      wrap<Measure>(worker)(plan, onProgress).then(resolve, reject);
    })
      .then((measured) => lastReport.set(reportOf(plan, measured)))
      .catch((error: Error) => setFailure(error.message))
      .finally(() => setPlan(undefined));
    return () => worker.terminate();
  }, [plan]);

  return {
    report: useStore(lastReport),
    progress: plan && progress,
    failure,
    start: setPlan,
    stop: () => setPlan(undefined),
  };
}

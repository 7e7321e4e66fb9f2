// One small W3C WebDriver client for Chromium, Firefox and WebKit.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { type EngineName, findEngine, type Ports } from './engines.ts';

const WAIT_MS = 60_000;
const SCRIPT_MS = 3_600_000;

/** Calls `attempt` until it gives something truthy. */
async function poll(what: string, attempt: () => Promise<unknown>, milliseconds = WAIT_MS) {
  for (const end = performance.now() + milliseconds; performance.now() < end; await sleep(25)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`gave up after ${milliseconds} ms of waiting for ${what}`);
}

/** The driver leads a process group, so that one signal also ends its browser and its display. */
async function startDriver(name: EngineName, command: (ports: Ports) => [string, ...string[]]) {
  const host = '127.0.0.1';
  const ports: Ports = [await getPort({ host }), await getPort({ host })];
  const [program, ...args] = command(ports);
  const driver = spawn(program, args, { detached: true, stdio: 'ignore' });

  const interrupt = () => process.exit(130);
  function stop() {
    process.off('exit', stop).off('SIGINT', interrupt).off('SIGTERM', interrupt);
    const running = driver.exitCode === null && driver.signalCode === null;
    if (running && driver.pid) process.kill(-driver.pid);
  }
  process.on('exit', stop).on('SIGINT', interrupt).on('SIGTERM', interrupt);

  async function send(method: string, path: string, body?: object) {
    const url = `http://${host}:${ports[0]}${path}`;
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${name}: ${value.error}: ${value.message}`);
    return value;
  }

  const ready = () =>
    poll(`${name}'s driver`, () => {
      if (driver.exitCode !== null) throw new Error(`${program} ended with ${driver.exitCode}`);
      return send('GET', '/status').catch(() => false);
    });
  return { send, ready, stop };
}

/**
 * Starts a browser with an empty profile. Call `close` when done.
 *
 * @example
 * const browser = await openBrowser('firefox');
 * await browser.goto(server.url);
 * await browser.evaluate('import(args[0]).then((module) => module.run())', '/check.js');
 */
export async function openBrowser(name: EngineName) {
  const { missing, command, capabilities } = findEngine(name);
  if (missing) throw new Error(`${name} is missing: ${missing}`);
  const driver = await startDriver(name, command);
  const alwaysMatch = { ...capabilities, timeouts: { script: SCRIPT_MS } };
  const session = await driver
    .ready()
    .then(() => driver.send('POST', '/session', { capabilities: { alwaysMatch } }))
    .catch((error) => {
      driver.stop();
      throw error;
    });

  /** Any WebDriver command, by its path below the session. */
  const send = (method: string, path: string, body?: object) =>
    driver.send(method, `/session/${session.sessionId}${path}`, body);

  /**
   * The awaited value of a JavaScript expression in the page, which sees the rest as `args`. It is
   * text because compilers rewrite functions. It must settle within the 5 minutes that `fetch` waits.
   */
  async function evaluate(expression: string, ...args: unknown[]) {
    const script = `const args = [...arguments];
      return (async () => (${expression}))().then(
        (value) => JSON.stringify({ value }),
        (error) => JSON.stringify({ failure: error + '\\n' + error?.stack }));`;
    const reply = await send('POST', '/execute/sync', { script, args });
    const { value, failure } = JSON.parse(reply) ?? { failure: 'the page was unloaded' };
    if (failure) throw new Error(`${name}: ${failure}`);
    return value;
  }

  const switchTo = (handle: string) => send('POST', '/window', { handle });

  return {
    name,
    version: session.capabilities.browserVersion as string,
    send,
    evaluate,
    switchTo,
    goto: (url: string) => send('POST', '/url', { url }),

    /** Evaluates an expression until it is truthy, and returns that value. */
    waitFor: (expression: string, milliseconds?: number) =>
      poll(`${expression} in ${name}`, () => evaluate(expression), milliseconds),

    async click(selector: string) {
      const element = await send('POST', '/element', { using: 'css selector', value: selector });
      await send('POST', `/element/${Object.values(element)[0]}/click`, {});
    },

    /** Runs `use` with a new tab in front, then closes it. `use` gets both tabs' handles. */
    async inNewTab<T>(use: (tabs: { opener: string; tab: string }) => Promise<T>) {
      const opener = await send('GET', '/window');
      const { handle: tab } = await send('POST', '/window/new', { type: 'tab' });
      await switchTo(tab);
      try {
        return await use({ opener, tab });
      } finally {
        await switchTo(tab);
        await send('DELETE', '/window');
        await switchTo(opener);
      }
    },

    /** A PNG of the window. */
    screenshot: async () => Buffer.from(await send('GET', '/screenshot'), 'base64'),

    close: () => send('DELETE', '').finally(driver.stop),
  };
}

export type Browser = Awaited<ReturnType<typeof openBrowser>>;

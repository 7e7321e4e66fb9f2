// Where each browser and its WebDriver server are, and how to start them without a network.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import which from 'which';

const CHROMIUM_ARGUMENTS = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Chromium refuses to start its sandbox as root, which is who runs most containers.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const FIREFOX_SERVICES = [
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
  'app.update.enabled',
  'app.normandy.enabled',
  'datareporting.policy.dataSubmissionEnabled',
  'toolkit.telemetry.enabled',
  'browser.safebrowsing.malware.enabled',
  'browser.safebrowsing.phishing.enabled',
  'browser.region.update.enabled',
  'dom.push.connection.enabled',
  'media.gmp-manager.updateEnabled',
  'extensions.update.enabled',
];

const FIREFOX_PREFERENCES = {
  ...Object.fromEntries(FIREFOX_SERVICES.map((name) => [name, false])),
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

/** An environment variable that may name a program, then the names to look for. */
type Program = [setting: string, ...names: string[]];

/** Two free ports: the driver listens on the first. */
export type Ports = [number, number];

interface Engine {
  browser: Program;
  driver: Program;
  display?: Program;
  command(driver: string, ports: Ports, display: string): [program: string, ...args: string[]];
  capabilities(binary: string): Record<string, { binary: string; args: string[]; prefs?: object }>;
}

export const ENGINE_NAMES = ['chromium', 'firefox', 'webkit'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

const ENGINES: Record<EngineName, Engine> = {
  chromium: {
    browser: ['BIKE_CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'],
    driver: ['BIKE_CHROMIUM_DRIVER', 'chromedriver'],
    command: (driver, [port]) => [driver, `--port=${port}`],
    capabilities: (binary) => ({ 'goog:chromeOptions': { binary, args: CHROMIUM_ARGUMENTS } }),
  },
  firefox: {
    browser: ['BIKE_FIREFOX', 'firefox-esr', 'firefox'],
    driver: ['BIKE_FIREFOX_DRIVER', 'geckodriver'],
    command: (driver, [port, spare]) => [driver, `--port=${port}`, `--websocket-port=${spare}`],
    capabilities: (binary) => ({
      'moz:firefoxOptions': { binary, args: ['-headless'], prefs: FIREFOX_PREFERENCES },
    }),
  },
  webkit: {
    browser: ['BIKE_WEBKIT', 'MiniBrowser'],
    driver: ['BIKE_WEBKIT_DRIVER', 'WebKitWebDriver'],
    // WebKitGTK has no headless mode.
    display: ['BIKE_XVFB_RUN', 'xvfb-run'],
    command: (driver, [port], xvfb) => [xvfb, '-a', driver, `--port=${port}`, '--host=127.0.0.1'],
    capabilities: (binary) => ({ 'webkitgtk:browserOptions': { binary, args: ['--automation'] } }),
  },
};

/** PATH, then where scripts/install-browsers.sh puts geckodriver and Linux keeps MiniBrowser. */
function searchPath() {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const libraries = existsSync('/usr/lib') ? readdirSync('/usr/lib') : [];
  const webkit = [...libraries.filter((name) => name.includes('-linux-')), '.', '../libexec'].map(
    (folder) => join('/usr/lib', folder, 'webkit2gtk-4.1'),
  );
  return [process.env.PATH, join(cache, 'bike-wasm/geckodriver/bin'), ...webkit].join(delimiter);
}

/** How to start an engine, or in `missing` what it lacks and which setting would supply it. */
export function findEngine(name: EngineName) {
  const engine = ENGINES[name];
  const lacking: string[] = [];
  const path = searchPath();

  /** The program's path, which is empty if it is lacking. */
  function find([setting, ...programs]: Program): string {
    const chosen = process.env[setting];
    const found = (chosen ? [chosen] : programs)
      .map((program) => which.sync(program, { path, nothrow: true }))
      .find(Boolean);
    if (found) return found;
    lacking.push(
      chosen
        ? `${setting} is ${chosen}, which is not a program`
        : `${programs[0]} is not on PATH (or set ${setting})`,
    );
    return '';
  }

  const [browser, driver] = [find(engine.browser), find(engine.driver)];
  const display = engine.display ? find(engine.display) : '';
  return {
    missing: lacking.join('; ') || undefined,
    command: (ports: Ports) => engine.command(driver, ports, display),
    capabilities: engine.capabilities(browser),
  };
}

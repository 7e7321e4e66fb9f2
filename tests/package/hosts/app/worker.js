import { runChecks } from './checks.js';

runChecks().catch(String).then(postMessage);

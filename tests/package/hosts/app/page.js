// Runs the checks in a page, with arrays from another realm.
import { runChecks } from './checks.js';

const frame = document.body.appendChild(document.createElement('iframe'));
window.outcome = runChecks([(bytes) => frame.contentWindow.Uint8Array.from(bytes)]).catch(
  ({ name, code, message }) => ({ name, code, message }),
);

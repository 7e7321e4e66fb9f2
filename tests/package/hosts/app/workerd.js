// Loads at global scope, where workerd forbids randomness, and checks inside a handler.
import { loadLab } from 'bike-wasm/lab';
import { runChecks } from './checks.js';

await loadLab();

export default {
  async test() {
    console.log(JSON.stringify(await runChecks()));
  },
};

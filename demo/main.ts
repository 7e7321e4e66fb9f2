import { LEVELS } from 'bike-wasm';
import { describeExchange } from './exchange.ts';

const output = document.querySelector('output') as HTMLOutputElement;

async function showExchanges() {
  try {
    output.textContent = (await Promise.all(LEVELS.map(describeExchange))).join('\n\n');
  } catch (error) {
    output.textContent = `${error}`;
  }
}

document.querySelector('button')?.addEventListener('click', showExchanges);
void showExchanges();

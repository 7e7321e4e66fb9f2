// The page's side of the chat: a handshake, then one sealed message in each WebSocket frame.
import { initiate } from 'bike-wasm/channel';

const [status, log, form, fieldset, input] = [
  '[role=status]',
  '[role=log]',
  'form',
  'fieldset',
  'input',
].map((selector) => document.querySelector(selector));

const encode = (text) => new TextEncoder().encode(text);
const next = (socket, type) =>
  new Promise((resolve) => socket.addEventListener(type, resolve, { once: true }));

function keyInLink() {
  const hex = location.hash.slice(1);
  if (!/^[0-9a-f]{64}$/i.test(hex)) throw new Error('open the whole link that the server printed');
  return Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
}

function show(line) {
  log.append(Object.assign(document.createElement('p'), { textContent: line }));
  form.scrollIntoView({ block: 'nearest' });
}

let socket;

function stop(error) {
  if (socket) socket.onclose = null;
  socket?.close();
  fieldset.disabled = true;
  status.textContent = `Not connected: ${error.message}`;
}

async function join() {
  const info = encode('bike-wasm chat example');
  const { hello, finish } = await initiate({ psk: keyInLink(), info });
  socket = new WebSocket(location.origin.replace('http', 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.onclose = ({ reason }) => stop(new Error(reason || 'the server has gone'));
  await next(socket, 'open');
  socket.send(hello);
  const channel = await finish((await next(socket, 'message')).data);

  // Calls may overlap: the channel keeps them in order.
  const send = async (text) => socket.send(await channel.seal(encode(text)));
  socket.onmessage = ({ data }) =>
    channel.open(data).then((bytes) => show(new TextDecoder().decode(bytes)), stop);
  form.onsubmit = (event) => {
    event.preventDefault();
    send(input.value).catch(stop);
    form.reset();
  };

  const name = `Guest ${crypto.randomUUID().slice(0, 4)}`;
  await send(name);
  status.textContent = `Connected as ${name}, with BIKE, ML-KEM and X25519`;
  fieldset.disabled = false;
  input.focus();
}

join().catch(stop);
addEventListener('hashchange', () => location.reload());

// All that an application without the lab can import.
import * as bike from 'bike-wasm';
import * as channel from 'bike-wasm/channel';
import * as hybrid from 'bike-wasm/hybrid';

Object.assign(window, { bike, channel, hybrid });

/** One decoder at one step: its counters, its map and its syndrome. */
import type { Lab } from 'bike-wasm/lab';
import { useMemo } from 'preact/hooks';
import { drawHistogram } from '../../draw/histogram.ts';
import { drawPositionMap, layOut, type View } from '../../draw/position-map.ts';
import { drawWeights } from '../../draw/weights.ts';
import type { Link } from '../../shell/link.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Legend, Panel } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { countersOf } from '../../work/counters.ts';
import type { Frame, Trace } from '../../work/decoding.ts';
import { fatesOf, momentOf } from './narration.ts';
import { ZOOMS } from './settings.ts';
import { ToyBoard } from './toy-board.tsx';

interface MapProps {
  link: Link;
  frame: Frame;
  counters: Uint8Array;
  view: View;
}

function PositionMap({ link, frame, counters, view }: MapProps) {
  const positions = counters.length;
  const deepest = ZOOMS.findLast((zoom) => positions / zoom ** 2 >= 48) ?? 1;
  const zoomTo = (zoom: number, at = view.at) =>
    link.set(zoom > 1 ? { zoom: Math.min(zoom, deepest), at } : { zoom: undefined, at: undefined });
  const entries = fatesOf(frame);

  return (
    <Panel
      class="map described"
      title={`All ${count(positions)} bits`}
      aside={
        <div class="zoom">
          <span>{view.zoom > 1 ? `${view.zoom}×` : 'Zoom'}</span>
          <button
            type="button"
            class="icon"
            aria-label="Zoom out"
            disabled={view.zoom === 1}
            onClick={() => zoomTo(view.zoom / 2)}
          >
            <Icon name="minus" />
          </button>
          <button
            type="button"
            class="icon"
            aria-label="Zoom in"
            disabled={view.zoom >= deepest}
            onClick={() => zoomTo(view.zoom * 2)}
          >
            <Icon name="plus" />
          </button>
        </div>
      }
    >
      <Canvas
        class={view.zoom > 1 ? 'zoomed' : ''}
        summary={`Map of all bits at zoom ${view.zoom}: ${entries.map(([, text]) => text).join(', ')}.`}
        draw={(surface) => drawPositionMap(surface, frame, counters, view)}
        inputs={[frame, view.zoom, view.at]}
        onPick={(x, y, size) =>
          zoomTo(view.zoom * 4, layOut(size, positions, view).positionAt(x, y))
        }
        onDrag={(size) => (right, down) => {
          const at = layOut(size, positions, view).positionAt(
            size.width / 2 - right,
            size.height / 2 - down,
          );
          if (view.zoom > 1) link.set({ at }, 'pan');
        }}
      />
      <Legend entries={entries} />
    </Panel>
  );
}

function describeCounters({ histogram, step }: Frame): string {
  const spread = (bins: number[]) => {
    const [low, high] = [bins.findIndex(Boolean), bins.findLastIndex(Boolean)];
    return low < 0 ? 'none' : `${low} to ${high}`;
  };
  const threshold = step ? ` The threshold is ${step.threshold}.` : '';
  return `Histogram of counters. Errors: ${spread(histogram.errors)}. Clean bits: ${spread(histogram.clean)}.${threshold}`;
}

interface RunProps {
  lab: Lab;
  link: Link;
  trace: Trace;
  step: number;
  zoom: number;
  /** The bit in the middle of the map, or the one that is followed on a toy's board. */
  at: number | undefined;
  /** Whether the board of a toy stands in for the map. */
  byHand: boolean;
}

export function RunView({ lab, link, trace, step, zoom, at, byHand }: RunProps) {
  const { r, h0, h1, frames } = trace;
  const index = Math.min(step, frames.length - 1);
  const frame = frames[index] as Frame;
  const counters = useMemo(() => countersOf(lab, { r, h0, h1, syndrome: frame.syndrome }), [frame]);
  const weights = frames.map(({ weight }) => weight);
  const peaks = useMemo(() => {
    const peak = (side: 'errors' | 'clean') =>
      Math.max(...frames.map(({ histogram }) => Math.max(...histogram[side])));
    return { errors: peak('errors'), clean: peak('clean') };
  }, [frames]);

  return (
    <>
      <Panel class="histogram" title="Bits by their counter" aside={momentOf(frame)}>
        <Canvas
          summary={describeCounters(frame)}
          draw={(surface) => drawHistogram(surface, frame, peaks)}
          inputs={[frame]}
        />
      </Panel>
      {byHand ? (
        <ToyBoard
          {...{ lab, trace, frame, counters }}
          followed={at !== undefined && at < 2 * r ? at : counters.indexOf(Math.max(...counters))}
          onFollow={(bit) => link.set({ at: bit }, 'at')}
        />
      ) : (
        <PositionMap {...{ link, frame, counters }} view={{ zoom, at: at ?? r }} />
      )}
      <Panel class="weights" title="Failing checks" aside="Step by step">
        <Canvas
          summary={`Syndrome weights so far: ${weights.slice(0, index + 1).join(', ')}.`}
          draw={(surface) => drawWeights(surface, weights, index)}
          inputs={[frame]}
        />
      </Panel>
    </>
  );
}

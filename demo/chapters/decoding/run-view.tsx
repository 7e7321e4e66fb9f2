/** One decoder at one step: its counters, its map and its syndrome. */
import { useMemo } from 'preact/hooks';
import { drawHistogram } from '../../draw/histogram.ts';
import { drawPositionMap, layOut, type View } from '../../draw/position-map.ts';
import { drawWeights } from '../../draw/weights.ts';
import type { Link } from '../../shell/link.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Legend, Panel } from '../../ui/figure.tsx';
import { count } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import type { Frame, Trace } from '../../work/decoding.ts';

export const ZOOMS = [1, 2, 4, 8, 16, 32];

interface MapProps {
  link: Link;
  frame: Frame;
  view: View;
}

function PositionMap({ link, frame, view }: MapProps) {
  const { counters, right, wrong, missed, black, gray } = frame;
  const positions = counters.length;
  const deepest = ZOOMS.findLast((zoom) => positions / zoom ** 2 >= 48) ?? 1;
  const zoomTo = (zoom: number, at = view.at) =>
    link.set(zoom > 1 ? { zoom: Math.min(zoom, deepest), at } : { zoom: undefined, at: undefined });
  const fates: [swatch: string, name: string, positions: number[]][] = [
    ['orange ring', 'still missed', missed],
    ['blue dot', 'rightly flipped', right],
    ['red diamond', 'wrongly flipped', wrong],
    ['black', 'black', black],
    ['gray', 'gray', gray],
  ];
  // Black and gray exist only in some steps.
  const entries = fates
    .filter(([, , list], i) => i < 3 || list.length > 0)
    .map(([swatch, name, list]): [string, string] => [swatch, `${count(list.length)} ${name}`]);

  return (
    <Panel
      class="map"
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
        draw={(surface) => drawPositionMap(surface, frame, view)}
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

export function RunView({
  trace,
  index,
  ...map
}: { trace: Trace; index: number } & Omit<MapProps, 'frame'>) {
  const { frames } = trace;
  const frame = frames[index] as Frame;
  const weights = frames.map(({ weight }) => weight);
  const peaks = useMemo(() => {
    const peak = (side: 'errors' | 'clean') =>
      Math.max(...frames.map(({ histogram }) => Math.max(...histogram[side])));
    return { errors: peak('errors'), clean: peak('clean') };
  }, [frames]);

  return (
    <>
      <Panel
        class="histogram"
        title="Bits by their counter"
        aside={frame.candidates ? 'Faint ones may not flip' : 'As the step saw them'}
      >
        <Canvas
          summary={describeCounters(frame)}
          draw={(surface) => drawHistogram(surface, frame, peaks)}
          inputs={[frame]}
        />
      </Panel>
      <PositionMap frame={frame} {...map} />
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

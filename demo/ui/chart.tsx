import { type PlotOptions, plot } from '@observablehq/plot';
import { useLayoutEffect } from 'preact/hooks';
import { useSize } from './size.ts';

interface ChartProps {
  /** What the chart shows, in words. */
  summary: string;
  /** `em` is the size of the chart's type, in pixels. */
  options(em: number, width: number): PlotOptions;
  inputs: unknown[];
}

/** An Observable Plot that fills a box whose size comes from CSS. */
export function Chart({ summary, options, inputs }: ChartProps) {
  const { ref, width, height, em } = useSize<HTMLDivElement>();
  useLayoutEffect(() => {
    if (!ref.current || !width) return;
    const margins = {
      marginLeft: 3.6 * em,
      marginRight: em,
      marginTop: 2.2 * em,
      marginBottom: 3 * em,
    };
    const chart = plot({
      width,
      height,
      ...margins,
      style: 'font: inherit',
      ...options(em, width),
    });
    chart.ariaHidden = 'true';
    ref.current.replaceChildren(chart);
  }, [width, height, ...inputs]);
  return <div ref={ref} class="chart" role="img" aria-label={summary} />;
}

import { dot, line, ruleY, text } from '@observablehq/plot';
import { LEVELS } from 'bike-wasm';
import type { Lab } from 'bike-wasm/lab';
import { CODES } from '../../parameters.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Chart } from '../../ui/chart.tsx';
import { Controls, LevelChoice, Segments } from '../../ui/controls.tsx';
import { Figure } from '../../ui/figure.tsx';
import { count, duration, plural, span, speedAgainst } from '../../ui/format.ts';
import { Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';

const BUSES = [32, 64, 128];
/** The paper's designs aim at 100 MHz. */
const CYCLES_PER_MS = 100_000;

export default function Hardware({ link, lab }: PageProps & { lab: Lab }) {
  const level = link.choice('level', LEVELS);
  const bus = link.choice('bus', BUSES);
  const s = link.integer('s', 8, 1, bus);
  const steps = {
    first: 1,
    step: s,
    last: bus,
    go: (to: number) => link.set({ s: Math.max(1, Math.min(bus, to)) }, 'step'),
  };
  const { r } = CODES[level];
  const design = (busBits: number, stepSize: number) => ({
    busBits,
    stepSize,
    cycles: lab.hardware.divstepsInversionCycles({ r, busBits, stepSize }),
  });
  const chosen = design(bus, s);
  const fermat = lab.hardware.fermatInversionCycles({ r, busBits: bus });
  const ratio = fermat / chosen.cycles;
  const axes = { x: 'stepSize', y: 'cycles' };

  return (
    <>
      <Prose>
        <p>
          In hardware, divsteps shine: they need only shifts and XORs. The FPGA design in “Racing
          BIKE” streams the polynomials through memory $b$ bits at a time, and does $s$ divsteps in
          each pass. Both numbers buy speed with chip area.
        </p>
      </Prose>
      <Controls>
        <LevelChoice link={link} />
        <Segments
          label="Bus width, $b$"
          values={BUSES}
          value={bus}
          name={(bits) => `${bits} bits`}
          onChange={(bus) => link.set({ bus, s: Math.min(s, bus) })}
        />
      </Controls>
      <Figure>
        <Stepper steps={steps}>
          {`With a ${bus}-bit bus and ${plural(s, 'divstep')} in each pass, an inversion takes ${count(chosen.cycles)} cycles, or ${duration(chosen.cycles / CYCLES_PER_MS)} at 100 MHz. That is ${speedAgainst(ratio)} Itoh-Tsujii on the same bus.`}
        </Stepper>
        <Chart
          summary="Clock cycles against step size, for buses of 32, 64 and 128 bits. Cycles fall as either grows."
          inputs={[r, bus, s]}
          options={(em) => ({
            marginRight: 4.2 * em,
            x: {
              type: 'log',
              base: 2,
              label: 'Divsteps in each pass, s',
              ticks: span(0, 7).map((i) => 2 ** i),
              tickFormat: 'd',
            },
            y: {
              type: 'log',
              label: 'Clock cycles',
              grid: true,
              domain: [3e4, 1.2e8],
              ticks: span(5, 8).map((i) => 10 ** i),
              tickFormat: '~s',
            },
            marks: [
              ruleY([fermat], {
                stroke: 'var(--orange)',
                strokeWidth: 2.5,
                strokeDasharray: '3 4',
              }),
              text([fermat], {
                y: fermat,
                text: () => `Itoh-Tsujii, ${bus} bits`,
                frameAnchor: 'right',
                dy: -0.8 * em,
              }),
              BUSES.map((bits) => {
                const stroke = bits === bus ? 'var(--blue)' : 'var(--gray)';
                return [
                  line(
                    span(1, bits).map((size) => design(bits, size)),
                    { ...axes, stroke, strokeWidth: bits === bus ? 3 : 2 },
                  ),
                  text([design(bits, bits)], {
                    ...axes,
                    text: () => `${bits} bits`,
                    textAnchor: 'start',
                    dx: 0.6 * em,
                  }),
                ];
              }),
              dot([chosen], { ...axes, r: 7, fill: 'var(--blue)', stroke: 'var(--surface)' }),
            ],
          })}
        />
        <Note>
          These are the formulas of Richter-Brockmann, Chen, Ghosh and Güneysu, not measurements of
          your machine.
        </Note>
      </Figure>
      <Prose>
        <p>
          Doubling $s$ halves the number of passes, and doubling $b$ halves the length of each. But
          a pass cannot start until its $s$ control bits are known, and those come one after
          another. That wait is why the curves flatten. The paper’s fastest inverter fills 21,435
          slices of the chip, and the best trade of area against time on a 32-bit bus is at $s =
          23$.
        </p>
      </Prose>
    </>
  );
}

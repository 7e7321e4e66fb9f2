import { LEVELS } from 'bike-wasm';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { MAX_SEED, SIZES, type Size, sizeName } from '../parameters.ts';
import type { Changes } from '../shell/address.ts';
import type { Link } from '../shell/link.ts';
import { count } from './format.ts';
import { typeset } from './text.tsx';

interface ChoiceProps<T> {
  label: string;
  values: readonly T[];
  value: T | undefined;
  name?: (value: T) => string;
  onChange(value: T): void;
}

export const Controls = ({ children }: { children: ComponentChildren }) => (
  <div class="controls">{children}</div>
);

/** Buttons rather than radios, which would take the arrow keys from the steps. */
export function Segments<T>({ label, values, value, name = String, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="control">
      <legend>{typeset(label)}</legend>
      <div class="segments">
        {values.map((v) => (
          <button
            key={v}
            type="button"
            aria-pressed={v === value}
            onClick={() => v !== value && onChange(v)}
          >
            {name(v)}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T>({ label, values, value, name = String, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{typeset(label)}</label>
      <select
        id={id}
        value={`${value}`}
        onChange={(event) => onChange(values[event.currentTarget.selectedIndex] as T)}
      >
        {values.map((v) => (
          <option key={v} value={`${v}`}>
            {name(v)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A slider over a rising list of numbers. */
export function Slider({ label, values, value = 0, name = count, onChange }: ChoiceProps<number>) {
  const id = useId();
  return (
    <div class="control slider">
      <label for={id}>
        {typeset(label)} <b>{name(value)}</b>
      </label>
      <input
        id={id}
        type="range"
        max={values.length - 1}
        value={values.findLastIndex((v, i) => v <= value || i === 0)}
        aria-valuetext={name(value)}
        onInput={(event) => onChange(values[event.currentTarget.valueAsNumber] as number)}
      />
    </div>
  );
}

/** `clears` are the parameters that make no sense for another seed. */
export function SeedButton({ link, clears }: { link: Link; clears?: Changes }) {
  const seed = link.seed();
  return (
    <div class="control">
      <span>
        Seed <b>{seed}</b>
      </span>
      <button type="button" onClick={() => link.set({ seed: (seed % MAX_SEED) + 1, ...clears })}>
        Next seed
      </button>
    </div>
  );
}

/** `clears` are the parameters that make no sense at another level. */
export function LevelChoice({ link, clears }: { link: Link; clears?: Changes }) {
  const onChange = (level: Size) => link.set({ level, ...clears });
  return (
    <Segments
      label="Security level"
      values={LEVELS}
      value={link.choice('level', LEVELS)}
      name={sizeName}
      onChange={onChange}
    />
  );
}

export const SizeChoice = (props: Pick<ChoiceProps<Size>, 'value' | 'onChange'>) => (
  <Segments label="Size" values={SIZES} name={sizeName} {...props} />
);

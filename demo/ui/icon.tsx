const OUTLINES = {
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  check: 'M5 13l5 5L20 7',
  cross: 'M6 6l12 12M18 6L6 18',
  link: 'M10 7l2-2a4.9 4.9 0 017 7l-2 2M14 17l-2 2a4.9 4.9 0 01-7-7l2-2M9 15l6-6',
};

const SOLIDS = {
  play: 'M8 4l12 8-12 8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  theme: 'M12 3a9 9 0 100 18 9 9 0 000-18zm0 2a7 7 0 010 14z',
  circulant: 'M2 2h6v6H2zM9 2h6v6H9zM9 9h6v6H9zM16 9h6v6h-6zM16 16h6v6h-6zM2 16h6v6H2z',
};

const PATHS = { ...OUTLINES, ...SOLIDS };

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={name in SOLIDS ? 'glyph solid' : 'glyph'} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

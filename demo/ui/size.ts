import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Follows an element's size and font size in CSS pixels, and the density of the screen that it is on. */
export function useSize<T extends Element>() {
  const ref = useRef<T>(null);
  const [size, setSize] = useState({ width: 0, height: 0, em: 0 });
  const [density, setDensity] = useState(devicePixelRatio);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { width, height } = entry.contentRect;
      setSize({ width, height, em: Number.parseFloat(getComputedStyle(entry.target).fontSize) });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const screen = matchMedia(`(resolution: ${density}dppx)`);
    const update = () => setDensity(devicePixelRatio);
    screen.addEventListener('change', update);
    return () => screen.removeEventListener('change', update);
  }, [density]);

  return { ref, ...size, density };
}

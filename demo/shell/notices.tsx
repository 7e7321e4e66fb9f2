import { useStore } from '../ui/store.ts';
import type { Link } from './link.ts';

/** It must render after the page, since the link learns its problems as the page reads it. */
export function LinkNotice({ link, problem }: { link: Link; problem?: string }) {
  useStore(link.refusals);
  const problems = problem ? [problem] : link.problems();
  if (problems.length === 0) return null;
  return (
    <div class="notice" role="alert">
      <p>
        <strong>Part of this link was not understood,</strong> so you see the default instead:{' '}
        {problems.slice(0, 4).join('; ')}.
      </p>
      <button type="button" onClick={() => link.set({})}>
        Dismiss
      </button>
    </div>
  );
}

export function Failure({ error }: { error: unknown }) {
  const { code, message = `${error}` } = error as { code?: string; message?: string };
  return (
    <div class="failure prose" role="alert">
      {code === 'WASM_UNAVAILABLE' ? (
        <>
          <h2>This page needs WebAssembly</h2>
          <p>
            Its figures are not recordings: they come from real BIKE code, compiled to WebAssembly,
            and this browser will not run it. A lockdown mode, a company policy or the site’s
            content security policy may have turned it off. Allow it here, or try another browser.
          </p>
        </>
      ) : (
        <>
          <h2>This figure could not be drawn</h2>
          <p>If the connection dropped, reloading the page will help.</p>
        </>
      )}
      <p class="note">{message}</p>
    </div>
  );
}

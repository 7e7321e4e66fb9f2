/** Prose, in which mathematics stands between dollar signs: `$h_0$`, `$a^(2^k)$`. */
import { type ComponentChildren, cloneElement, isValidElement, toChildArray } from 'preact';

/** A script with a bracketed or a plain argument, or else a lone letter, which is a variable. */
const TOKEN = /([_^](?:\((?:[^()]|\([^()]*\))*\)|−?[\dA-Za-z]+)|(?<![A-Za-z])[A-Za-z](?![A-Za-z]))/;

function formula(source: string): ComponentChildren {
  return source.split(TOKEN).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.length === 1) return <var key={i}>{part}</var>;
    const Script = part.startsWith('^') ? 'sup' : 'sub';
    return <Script key={i}>{formula(part.slice(1).replace(/^\((.*)\)$/, '$1'))}</Script>;
  });
}

/** Typesets the text in `children` and in its plain elements. It is not for what users type. */
export function typeset(children: ComponentChildren): ComponentChildren {
  return toChildArray(children).map((child) => {
    if (typeof child === 'string') {
      return child.split('$').map((part, i) => {
        if (i % 2 === 0) return part;
        return (
          <span key={i} class={part.length < 28 ? 'math whole' : 'math'}>
            {formula(part)}
          </span>
        );
      });
    }
    if (!isValidElement(child) || typeof child.type !== 'string') return child;
    return cloneElement(child, {}, typeset(child.props.children));
  });
}

export const Prose = ({ children }: { children: ComponentChildren }) => (
  <div class="prose">{typeset(children)}</div>
);

export const Note = ({ children }: { children: ComponentChildren }) => (
  <p class="note">{typeset(children)}</p>
);

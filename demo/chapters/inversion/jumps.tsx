import { drawTree, nodeAt } from '../../draw/tree.ts';
import type { PageProps } from '../../shell/pages.ts';
import { Canvas } from '../../ui/canvas.tsx';
import { Figure, Legend, Panel } from '../../ui/figure.tsx';
import { count, plural } from '../../ui/format.ts';
import { NOT_YET_KNOWN, readSteps, Stepper } from '../../ui/stepper.tsx';
import { Note, Prose } from '../../ui/text.tsx';
import { type Answer, useWork } from '../../ui/work.ts';
import { MultiplyBack, readSubject, Value } from './parts.tsx';

type Trace = Answer<'traceJumps'>;
type Node = Trace['nodes'][number];

const CORNERS = ['$f$ from $f$', '$f$ from $g$', '$g$ from $f$', '$g$ from $g$'];

function narrate(node: Node | undefined): string {
  if (!node)
    return 'The root’s matrix holds the inverse in its top right corner, written backwards. Multiplying back gives 1.';
  const { start, divsteps, leaf, depth, delta } = node;
  const covered = `divsteps ${count(start + 1)} to ${count(start + divsteps)}`;
  if (leaf) {
    return `A leaf runs ${covered} on only the first ${plural(divsteps, 'bit')} of $f$ and $g$, and notes their effect as a matrix. It leaves $δ = ${count(delta)}$.`;
  }
  return `Both halves are done. The product of their matrices jumps over ${depth === 0 ? `all ${count(divsteps)} divsteps` : covered} at once.`;
}

function Matrix({ node, matrices }: { node: Node; matrices: Uint8Array }) {
  const { offset, entryBytes, divsteps } = node;
  return (
    <Panel title="This node’s matrix">
      <div class="corners">
        {CORNERS.map((name, i) => (
          <Value
            key={name}
            name={name}
            length={divsteps + 1}
            bytes={matrices.subarray(offset + i * entryBytes, offset + (i + 1) * entryBytes)}
            colour="orange"
          />
        ))}
      </div>
      <Note>{`Four polynomials of ${count(divsteps + 1)} coefficients say how the new $f$ and $g$ are made from the old.`}</Note>
    </Panel>
  );
}

export default function Jumps({ link }: PageProps) {
  const { toy, subject, controls } = readSubject(link, { toy: 29 });
  const { value: trace, stale } = useWork(
    (jobs) => jobs.traceJumps(subject, toy ? 8 : 63),
    [subject],
  );
  const nodes = trace?.nodes ?? [];
  const steps = readSteps(link, nodes.length, stale ? { most: NOT_YET_KNOWN } : {});
  const node = nodes[steps.step];

  return (
    <>
      <Prose>
        <p>
          Every divstep rewrites four long polynomials, yet the next $n$ decisions depend on only
          the first $n$ bits. So work on those alone, record the effect as a 2 × 2 matrix, and apply
          it to the rest in one jump. Doing that recursively gives <em>jumpdivsteps</em>.
        </p>
      </Prose>
      {controls}
      <Figure busy={stale}>
        {trace && (
          <>
            <Stepper steps={steps}>{narrate(node)}</Stepper>
            <div class={toy ? 'split even' : 'split'}>
              <Panel
                class="described"
                title="The recursion"
                aside="Each bar is as wide as its divsteps"
              >
                <Canvas
                  class="tree"
                  summary={`A binary tree of ${count(nodes.length)} nodes, of which ${count(Math.min(steps.step + 1, nodes.length))} are done.`}
                  draw={(surface) => drawTree(surface, nodes, steps.step)}
                  inputs={[nodes, steps.step]}
                  onPick={(x, y, size) => {
                    const picked = nodeAt(size, nodes, x, y);
                    if (picked >= 0) steps.go(picked);
                  }}
                />
                <Legend
                  entries={[
                    ['orange', 'This node'],
                    ['slate', 'Leaf: plain divsteps'],
                    ['blue', 'Product of two matrices'],
                    ['pending', 'Still to do'],
                  ]}
                />
              </Panel>
              {node ? (
                <Matrix node={node} matrices={trace.matrices} />
              ) : (
                <MultiplyBack proof={trace.proof} />
              )}
            </div>
          </>
        )}
      </Figure>
      <Prose>
        <p>
          At real size a leaf fits in a machine word, and all the other work is multiplication. Long
          products are few and sit at the top of the tree, where fast multiplication helps most.
          Pick any bar to see its matrix.
        </p>
      </Prose>
    </>
  );
}

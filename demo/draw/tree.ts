/** The recursion of jumpdivsteps: each node is a bar as wide as the divsteps that it covers. */
import { count } from '../ui/format.ts';
import { type Extent, type Surface, setFont } from './surface.ts';

export interface TreeNode {
  depth: number;
  leaf: boolean;
  start: number;
  divsteps: number;
}

/** In pixels. */
const THINNEST = 2;

/** The nodes come in the order in which they finish, so the root is last. */
function boxes({ width, height }: Extent, nodes: TreeNode[]) {
  const scale = width / (nodes.at(-1)?.divsteps ?? 1);
  const row = height / (1 + nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0));
  return ({ start, depth, divsteps }: TreeNode) => {
    const gap = Math.min(3, (divsteps * scale) / 4);
    return [start * scale, depth * row, divsteps * scale - gap, row - 3] as const;
  };
}

/** The index of the node at a point, or -1. */
export function nodeAt(size: Extent, nodes: TreeNode[], x: number, y: number): number {
  const boxOf = boxes(size, nodes);
  return nodes.map(boxOf).findIndex(([left, top, width, height]) => {
    return x >= left && x <= left + width + 3 && y >= top && y <= top + height + 3;
  });
}

export function drawTree(surface: Surface, nodes: TreeNode[], current: number): void {
  const { context, em, colours } = surface;
  const scale = surface.width / (nodes.at(-1)?.divsteps ?? 1);
  const boxOf = boxes(surface, nodes);
  // Bars too thin to tell apart are drawn as one, since level 5 has thousands.
  const visible = (node: TreeNode) => node.divsteps * scale >= THINNEST;
  const reached = nodes[current] ?? (nodes.at(-1) as TreeNode);
  const rows = new Map(nodes.filter((node) => !visible(node)).map((node) => [node.depth, node]));
  for (const node of rows.values()) {
    const [, y, , height] = boxOf(node);
    context.fillStyle = colours.line;
    context.fillRect(0, y, surface.width, height);
    context.fillStyle = node.leaf ? colours.slate : colours.blue;
    context.fillRect(0, y, (reached.start + reached.divsteps) * scale, height);
  }
  nodes.forEach((node, i) => {
    if (!visible(node)) return;
    context.fillStyle = i > current ? colours.line : node.leaf ? colours.slate : colours.blue;
    context.fillRect(...boxOf(node));
  });

  const active = nodes[current];
  if (active) {
    const [x, y, width, height] = boxOf(active);
    context.fillStyle = colours.orange;
    context.fillRect(x, y, Math.max(width, 4), height);
  }

  setFont(context, 1.1 * em, colours.ink);
  nodes.forEach((node, i) => {
    if (!visible(node)) return;
    const [x, y, width, height] = boxOf(node);
    if (width < em * (0.8 + 0.6 * `${node.divsteps}`.length)) return;
    context.fillStyle = i === current ? '#000' : i > current ? colours.ink : colours.surface;
    context.fillText(count(node.divsteps), x + width / 2, y + height / 2);
  });
}

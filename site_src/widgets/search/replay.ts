/** The state of a search at a step, from the changes that the core listed. */
import type { Drawing, DrawnMark, DrawnStep } from "../solver/protocol";

export function marksAt(steps: DrawnStep[], step: number): DrawnMark[] {
  const marks: DrawnMark[] = [];
  for (const { changes } of steps.slice(0, step + 1)) {
    for (const mark of changes) marks[mark.item] = mark;
  }
  const { item: now, cause, option } = steps[step] ?? {};
  for (const [state, item] of Object.entries({ now, cause, option })) {
    const mark = marks[item ?? -1];
    if (mark) marks[mark.item] = { ...mark, state: `${mark.state} ${state}` };
  }
  return marks;
}

/** A drawing before its search, with a value that the reader has typed and the core has not seen. */
export function withTyped<D extends Drawing>(drawing: D, path: string, value: string): D {
  const item = drawing.items.findIndex((drawn) => drawn.path === path && drawn.kind === "leaf");
  const changes = marksAt(drawing.steps, 0).map((mark) =>
    mark.item === item ? { item, state: "idle typed", value } : mark,
  );
  const items = drawing.items.map((old, number) => (number === item ? { ...old, value } : old));
  return { ...drawing, items, steps: [{ say: "Not solved yet.", changes }] };
}

/** The running calls, outermost first. */
export function stackAt(steps: DrawnStep[], step: number): string[] {
  const stack: string[] = [];
  for (const { depth = 0, call } of steps.slice(0, step + 1)) {
    stack.length = depth;
    if (call !== undefined) stack.push(call);
  }
  return stack;
}

/** Find a step in another drawing of the same search. If that lacks it, the last one before it. */
export function stepLike(drawing: Drawing, step: number, other: Drawing): number {
  const names = ({ steps, items }: Drawing) =>
    steps.map(({ say, item = -1 }) => `${items[item]?.path} ${say}`);
  const places = new Map(names(other).map((name, place) => [name, place]));
  const shared = names(drawing).findLast((name, place) => place <= step && places.has(name));
  return places.get(shared ?? "") ?? 0;
}

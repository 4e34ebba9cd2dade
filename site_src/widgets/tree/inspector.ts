/** Editing the selected node, by buttons and by keys. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { button, iconButton, segments, select, textField } from "../common/controls";
import type { DrawnItem } from "../solver/protocol";
import type { DrawnTree } from "./jobs";
import type { NewTree } from "./new-tree";
import type { TreeSession } from "./session";
import { opponentAction } from "./variants";

type Choice = readonly [string, string];

const PLAYERS: Choice[] = [
  ["max", "▲ Max"],
  ["min", "▼ Min"],
];

/** Who can move at a node, each with the word that an edit takes; and who moves at this one. */
function playersAt({ payoffs }: DrawnTree, item: DrawnItem): [Choice[], string] {
  const players = payoffs?.players.map((label, seat): Choice => [`p${seat + 1}`, label]) ?? PLAYERS;
  // An edit changes what the text has, and there a random opponent is still Min.
  const written = item.isRandomMin ? "min" : item.kind;
  const mover = item.seat === undefined ? written : `p${item.seat + 1}`;
  return [[...players, ["chance", "● Chance"]], mover];
}

export function editByKey(figure: TreeSession, item: DrawnItem, event: KeyboardEvent): boolean {
  const isInner = item.kind !== "leaf";
  const [players, mover] = playersAt(figure.tree, item);
  const following =
    players[(players.findIndex(([word]) => word === mover) + 1) % players.length]?.[0];
  const commands: Record<string, false | (() => void)> = {
    a: () => figure.edit("add"),
    Delete: () => figure.edit("delete"),
    Backspace: () => figure.edit("delete"),
    ArrowLeft: () => figure.edit("shift", "left"),
    ArrowRight: () => figure.edit("shift", "right"),
    p: isInner && (() => figure.edit("player", following)),
    f: isInner && (() => figure.toggleFold(item)),
  };
  const command = commands[event.key];
  if (!command || item.kind === "gap") return false;
  figure.selected ??= item.path;
  command();
  return true;
}

export function renderInspector(figure: TreeSession, item: DrawnItem, newTree: NewTree) {
  return html`<div class="mm-inspector ${figure.hasNoPicture ? "mm-absent" : ""}" role="group" aria-label="Selected node">
    ${renderNode(figure, item, newTree.placeOf(item.path) < 0)}</div>`;
}

function renderNode(figure: TreeSession, item: DrawnItem, hasFields: boolean): TemplateResult {
  const { path, kind, prunedAt } = item;
  const [players, mover] = playersAt(figure.tree, item);
  const isRoot = item.parent < 0;
  const field = (name: string, key: "value" | "name" | "move" | "probability", size: number) =>
    keyed(
      path,
      textField(name, item[key] ?? "", (text) => figure.edit(key, text, path), size),
    );
  const canVary = kind === "leaf" && figure.solved && /^-?[\d./]+$/.test(item.value ?? "");
  const showCause = () => figure.goTo(prunedAt ?? figure.step);
  const fields = html`<div class="mm-row">
      ${field(kind === "leaf" ? "Value" : "Estimate", "value", figure.tree.payoffs ? 9 : 4)}
      ${field("Name", "name", 4)}
      ${isRoot ? nothing : field("Move", "move", 4)}
      ${item.probability ? field("Probability", "probability", 4) : nothing}
      ${kind === "leaf" ? nothing : (players.length > 4 ? select<string> : segments<string>)("Player", players, mover, (player) => figure.edit("player", player))}
    </div>`;
  // While the row of leaves takes the value, fields would only push its keypad off a phone.
  return html`${hasFields ? fields : nothing}
    <div class="mm-row">
      ${button("Add child", () => figure.edit("add"))}
      ${button("Delete", () => figure.edit("delete"), !isRoot)}
      <div class="mm-group">
        ${iconButton("left", "Move left", () => figure.edit("shift", "left"), !isRoot)}
        ${iconButton("right", "Move right", () => figure.edit("shift", "right"), !isRoot)}
      </div>
      ${kind === "leaf" ? nothing : button(item.folded ? "Unfold" : "Fold", () => figure.toggleFold(item))}
      ${opponentAction(figure, item)}
      ${prunedAt ? button("Why pruned?", showCause) : nothing}
      ${canVary ? button("What if?", () => figure.edit("vary", item.value, path)) : nothing}
      <p class="mm-hint mm-what-if" aria-live="polite">${figure.whatIfSay}</p>
    </div>`;
}

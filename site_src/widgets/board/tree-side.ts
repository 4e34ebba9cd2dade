/** The search tree of a position, and the comparison of ways to search it. */

import { html, nothing, type TemplateResult } from "lit";
import { button, menu, menuItems, summary } from "../common/controls";
import { download } from "../common/files";
import { ALGORITHMS } from "../solver/protocol";
import "../search/picture";
import "../search/stepper";
import type { BoardTreeView } from "../solver/protocol";
import { stepAmong, stepTo } from "../state/kind";
import { treeChoice, winChoice } from "./controls";
import { isAsking } from "./position";
import { comparedDepth, treeChoiceOf } from "./questions";
import type { BoardSession } from "./session";
import { boardOf, unfolded } from "./state";

const FILES = { svg: "SVG", png: "PNG", tex: "LaTeX (forest)" };

/** `status` is for a figure with no board to show it on. */
export function treeSide(session: BoardSession, status: unknown) {
  const { tree, read } = session.solved;
  const isAnother =
    !session.solved.isOfThisGame(tree.last?.input.board) ||
    (read?.problem && session.drawn !== session.store.document);
  const isOver = !!read && !read.problem && !read.turn && session.has("board");
  const shown = isAnother || isOver ? undefined : tree.last?.output;
  const choices = session.has("tree-controls")
    ? html`<div class="mm-row mm-section">${treeChoice(session)}</div>`
    : nothing;
  return html`<div class="mm-tree-side mm-pane">${session.lab ? choices : nothing}
    ${shown ? search(session, shown, status) : html`<div class="mm-head">${status}</div>`}
    ${isOver ? html`<p class="mm-hint mm-remark">The game is over, so there is nothing to search.</p>` : nothing}
    ${read?.problem && !isAsking(read) ? html`<p class="mm-hint mm-remark">Only a possible position has a tree.</p>` : nothing}
    ${session.lab ? nothing : choices}${session.hasAllControls ? treeTools(session) : nothing}</div>`;
}

function search(session: BoardSession, tree: BoardTreeView, status: unknown) {
  const { state } = session;
  const { steps, notes } = tree;
  const stale = session.solved.tree.current ? "" : "mm-stale";
  const step = stepAmong(state, steps);
  const last = steps.length - 1;
  const progress = step === last ? [...tree.summary] : [`Step ${step} of ${last}`];
  const goTo = (next: number) => session.change(stepTo(next, steps), "view");
  const actions = session.treeActions((item) => {
    const { current } = session.solved.tree;
    if (current) session.apply(unfolded(session.state, current.items, item));
  });
  return html`${
    session.has("board")
      ? oneSearch(tree, progress, stale)
      : html`<div class="mm-head"><div class=${stale}>${summary(progress)}</div>${status}</div>`
  }
    <mm-picture class=${stale} .drawing=${tree} .step=${step} .selected=${session.selected}
      .actions=${actions}></mm-picture>
    ${notes.length ? html`<p class="mm-hint mm-remark ${stale}">${notes.join(" ")}</p>` : nothing}
    ${session.has("steps") ? html`<mm-stepper class=${stale} .steps=${steps} .step=${step} .onStep=${goTo}></mm-stepper>` : nothing}`;
}

/** Beside a board the board has the answer, and the tree only shows how one search goes. */
function oneSearch(tree: BoardTreeView, said: string[], stale: string): TemplateResult {
  const { algorithm, depth } = tree.settings;
  const heading = tree.isEstimate ? "Only an estimate: what" : "What";
  const reach = `${depth} move${depth === 1 ? "" : "s"} ahead`;
  return html`<div class="mm-row mm-side-head ${stale}">
      <h2>${heading} ${ALGORITHMS[algorithm]?.title.toLowerCase()} sees, ${reach}</h2></div>
    <p class="mm-hint mm-side-note mm-search-result ${stale}">${said.join(" · ")}</p>`;
}

function treeTools(session: BoardSession): TemplateResult {
  const { tree, read } = session.solved;
  const files = menuItems(FILES, (kind) => exportTree(session, kind));
  return html`<div class="mm-row mm-section">
    ${menu("Scores", winChoice(session))}${menu("Export", files)}
    ${session.goToSelectedButton(tree.current?.items)}
    ${session.config.labs ? button("Open in tree lab", () => openTreeLab(session), !read?.problem) : nothing}</div>`;
}

function exportTree(session: BoardSession, kind: string): void {
  session.inTurn(async () => {
    const { state } = session;
    const { text } = await session.ask("board.export", {
      board: boardOf(state),
      choice: treeChoiceOf(state),
      folds: state.folds,
      step: state.step ?? -1,
      kind: kind === "tex" ? "tex" : "svg",
    });
    await download(`${state.game}.${kind}`, text);
  });
}

function openTreeLab(session: BoardSession): void {
  const input = { board: boardOf(session.state), choice: treeChoiceOf(session.state) };
  session.openInLab("tree", async () => ({
    ...(await session.ask("board.outline", input)),
    settings: { algorithm: input.choice.algorithm },
  }));
}

export function comparison(session: BoardSession): TemplateResult {
  const { current, isPending } = session.solved.comparison;
  const depth = comparedDepth(session.state);
  return html`<div class="mm-section" role="group" aria-label="Comparison">
    <p class="mm-label">Nodes to search this position ${depth ? `${depth} moves ahead` : "to the end"}, adding one idea at a time</p>
    ${isPending ? html`<p class="mm-hint">Counting…</p>` : nothing}
    <div class="mm-bars">${current?.bars.map(
      ({ name, share, figure }) =>
        html`<span class="mm-name">${name}</span>
          <span class="mm-bar mm-now"><i style="width:${100 * share}%"></i></span><span>${figure}</span>`,
    )}</div></div>`;
}

/** Monte Carlo tree search of a position: its tree, its last round, and its estimates over time. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { button, segments } from "../common/controls";
import { renderListing } from "../search/code";
import "../search/picture";
import "../search/stepper";
import type { MctsView, MoveCurve, Uct } from "../solver/protocol";
import { stepAmong, stepTo } from "../state/kind";
import type { BoardSession } from "./session";
import { LARGEST_C, MOST_ROUNDS } from "./uct";

const ROUNDS = [1, 10, 100, 1000, MOST_ROUNDS].map((n) => [n, n.toLocaleString("en")] as const);

/** `status` is for a figure with no board to show it on. */
export function mctsSide(session: BoardSession, status: unknown): TemplateResult {
  const { mcts, read, growing } = session.solved;
  const isOver = !!read && !read.turn;
  const isShown = session.solved.isOfThisGame(mcts.last?.input.board) && !isOver;
  const partial = mcts.isPending ? growing : undefined;
  const view = partial ?? (isShown ? mcts.last?.output : undefined);
  const stale = mcts.current || partial ? "" : "mm-stale";
  const heading =
    view && isMidRound(session, view)
      ? `In round ${view.rounds.toLocaleString("en")}`
      : view?.headline;
  return html`<div class="mm-tree-side mm-pane mm-mcts" role="group" aria-label="Monte Carlo">
    <div class="mm-row mm-side-head">
      <h2 class="mm-grow ${stale}">${heading ?? "Monte Carlo tree search"}</h2>${status}</div>
    ${isOver ? html`<p class="mm-hint mm-remark">There is no move to search here.</p>` : controls(session)}
    ${view ? search(session, view, stale) : nothing}</div>`;
}

/** The headline and the plots count the whole last round, and would give its steps away. */
function isMidRound(session: BoardSession, { steps }: MctsView): boolean {
  return stepAmong(session.state, steps) < steps.length - 1;
}

function controls(session: BoardSession): TemplateResult {
  const { uct } = session.state;
  const set = (changes: Partial<Uct>, step: number | null = null) =>
    session.change({ uct: { ...uct, ...changes }, step }, "view");
  const slide = (event: Event) => set({ c: (event.target as HTMLInputElement).valueAsNumber });
  return html`<div class="mm-row mm-rounds">
    ${segments("Rounds", ROUNDS, uct.rounds, (rounds) => set({ rounds }))}
    ${button("Next round", () => set({ rounds: uct.rounds + 1 }, 0), uct.rounds < MOST_ROUNDS)}
    ${button("Other dice", () => set({ seed: uct.seed + 1 }))}
    <label class="mm-exploring"><span>c = <b>${uct.c}</b></span>
      <input type="range" aria-label="Exploration c" min="0" max=${LARGEST_C} step="0.1"
        .value=${live(String(uct.c))} @input=${slide}></label></div>`;
}

function search(session: BoardSession, view: MctsView, stale: string): TemplateResult {
  const { steps } = view;
  const step = stepAmong(session.state, steps);
  const goTo = (next: number) => session.change(stepTo(next, steps), "view");
  const plots = isMidRound(session, view)
    ? html`<p class="mm-hint">The plots of each move’s wins return at the round’s last step.</p>`
    : html`<div class="mm-curves">${view.curves.map(curve)}</div><p class="mm-hint">${view.legend}</p>`;
  return html`<mm-picture class=${stale} .drawing=${view} .step=${step}></mm-picture>
    <mm-stepper class=${stale} .steps=${steps} .step=${step} .onStep=${goTo}></mm-stepper>
    <p class="mm-hint mm-section ${stale}">${view.note}</p>
    <div class="mm-section ${stale}" role="group" aria-label="Estimates">${plots}</div>
    <div class="mm-row mm-section">${session.panelToggle("Code", "code")}</div>
    ${session.has("code") ? renderListing(view.source, steps[step]?.line) : nothing}`;
}

function curve({ name, share, visits, isChosen, path, proof, provedY }: MoveCurve) {
  return html`<div class=${isChosen ? "mm-most-visited" : ""}>
    <p><b>${name}:</b> ${share}</p>
    <svg viewBox="0 -6 100 112" preserveAspectRatio="none" aria-hidden="true">
      ${provedY === null ? nothing : svg`<path class="mm-proved" d="M0 ${provedY}H100" />`}
      <path d=${path} /></svg>
    <p class="mm-hint">${visits}</p><p class="mm-hint">${proof}</p></div>`;
}

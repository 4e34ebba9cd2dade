/** A game against the student's heuristic and, for a small game, a survey of its blunders. */
import { html, nothing } from "lit";
import { button, type Options, select, summary, toggle } from "../common/controls";
import { markSolved } from "../lesson/progress";
import type { Match, SurveyView } from "../solver/protocol";
import { withPanel } from "../state/kind";
import { FROM_THE_TOP, renderSearch } from "./explanation";
import type { Panel, Run } from "./run";
import { type CodeState, type Engine, MOST_DEPTH } from "./state";

const sidesOf = ([first, second]: readonly string[]): Options<Engine> => [
  ["min", `You play ${first ?? "first"}`],
  ["max", `You play ${second ?? "second"}`],
  ["none", "You play both sides"],
];
const DEPTHS: Options<number> = Array.from({ length: MOST_DEPTH }, (_, place) => [
  place + 1,
  `Looks ${place + 1} ahead`,
]);

type Play = (changes: Partial<CodeState>) => Promise<void>;

/** Take back the reader's last move with the answer to it, or start anew. */
function gameButtons(run: Run, play: Play) {
  const takeBack = () => run.attempt(() => play(run.turns.pop() ?? {}));
  const startAnew = () =>
    run.attempt(() => {
      run.turns = [];
      return play({ position: "" });
    });
  return [button("Take back", takeBack, run.turns.length > 0), button("New game", startAnew)];
}

export function matchControls(run: Run, play: Play) {
  const { match, state } = run;
  const change = (changes: Partial<CodeState>) => run.attempt(() => play(changes));
  return html`${select("Opponent", sidesOf(match?.view.sides ?? []), state.engine, (engine) => change({ engine }))}
    ${select("Engine strength", DEPTHS, state.depth, (depth) => change({ depth }))}
    ${gameButtons(run, play)}`;
}

export const HEURISTIC_PANEL: Panel = {
  verb: "Run",

  start: (run) => play(run, {}),

  render(run) {
    const { match, survey, state } = run;
    const showTree = (on: boolean) =>
      run.attempt(() => explain(run, { panels: withPanel(state.panels, "tree", on) }));
    // The controls outlast a failure, as a new game or less depth may be the way out of it.
    return html`<div ?inert=${!run.isOfThisCode}>${match && renderBoard(run, match)}
      ${
        match || run.problem
          ? html`<div class="mm-row mm-section">
              ${matchControls(run, (changes) => play(run, changes))}
              ${toggle("Search tree", state.panels.includes("tree"), showTree)}</div>`
          : nothing
      }${renderTree(run)}</div>
      ${survey && renderSurvey(run, survey)}`;
  },
};

export const SURVEY_PANEL: Panel = {
  ...HEURISTIC_PANEL,

  async start(run) {
    await play(run, {});
    const { task: game, source } = run.answered;
    run.survey = await run.ask("own.survey", { source, game });
  },
};

async function play(run: Run, changes: Partial<CodeState>, cell: number | null = null) {
  const before = run.state;
  run.set(changes);
  const { task: game, source, position, depth, engine } = run.state;
  run.match = await run.ask("own.heuristic", { game, source, position, depth, engine, cell });
  if (cell !== null && run.match.position !== position) run.turns.push({ position });
  const isSame = run.match.position === before.position && depth === before.depth;
  run.outdateExplanation();
  run.settle({ position: run.match.position, ...(isSame ? {} : FROM_THE_TOP) });
  // A heuristic has no check to pass, so a lesson counts it once it has played.
  if (!run.host.lab) markSolved(run.host);
  await explain(run, {});
}

async function explain(run: Run, changes: Partial<CodeState>): Promise<void> {
  const state = { ...run.state, ...changes };
  const { task: game, source, position, depth, algorithm, folds, panels } = state;
  const input = { game, source, position, depth, algorithm, folds };
  run.explanation = panels.includes("tree")
    ? { search: await run.ask("own.heuristic_tree", input), position }
    : undefined;
  run.settle(changes);
}

function renderTree(run: Run) {
  const { search, isStale } = run.explanation ?? {};
  if (!search) return nothing;
  const { task: game, source, position, depth } = run.state;
  const outline = () => run.ask("own.heuristic_outline", { game, source, position, depth });
  return html`<div class="mm-boards-tree ${isStale ? "mm-stale" : ""}" ?inert=${!!isStale}>
    ${renderSearch(run, search, explain, outline)}</div>`;
}

/** A depth's blunders, and the place among them of the one on the board, or −1. */
function blundersAt({ survey, answered }: Run, depth: number) {
  const blunders = survey?.depths[depth - 1]?.blunders ?? [];
  const isShowing = answered.depth === depth && answered.engine === "none";
  const place = isShowing ? blunders.findIndex(([position]) => position === answered.position) : -1;
  return { blunders, place };
}

/** The board of a match, with a remark below it. Selecting a cell plays there. */
export function renderMatch({ view }: Match, remark: unknown, onCell: (cell: number) => void) {
  return html`<div class="mm-head" aria-live="polite">${summary(view.summary)}</div>
    <mm-board .svg=${view.svg} .columns=${view.columns} .onCell=${onCell}></mm-board>
    <p class="mm-hint mm-remark" aria-live="polite">${remark} ${view.unmarked}</p>`;
}

function renderBoard(run: Run, match: Match) {
  const { blunders, place } = blundersAt(run, run.answered.depth);
  const remark =
    place < 0
      ? match.say || "Select a cell to move. The estimates come from your heuristic."
      : `Blunder ${place + 1} of ${blunders.length}. ${blunders[place]?.[1]}`;
  return renderMatch(match, remark, (cell) => run.attempt(() => play(run, {}, cell)));
}

function renderSurvey(run: Run, { positions, heuristic, depths }: SurveyView) {
  const showNext = (depth: number) => () =>
    run.attempt(() => {
      const { blunders, place } = blundersAt(run, depth);
      const [position = ""] = blunders[(place + 1) % blunders.length] ?? [];
      return play(run, { position, depth, engine: "none" });
    });
  return html`<div class="mm-section">
    <p class="mm-label">Of all ${positions.toLocaleString("en")} positions, those in which a best-rated move gives away a win or a draw</p>
    <table class="mm-table"><thead><tr><th scope="col">Depth</th><th scope="col">Yours</th>
      <th scope="col">${heuristic.toUpperCase()}</th><th scope="col">On the board</th></tr></thead>
    <tbody>${depths.map(
      ({ blunders, usual }, place) =>
        html`<tr><th scope="row">${place + 1}</th><td>${blunders.length}</td><td>${usual}</td>
          <td>${blunders.length ? button("Show one", showNext(place + 1), run.isOfThisCode) : nothing}</td></tr>`,
    )}</tbody></table></div>`;
}

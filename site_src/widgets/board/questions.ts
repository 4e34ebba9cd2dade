/** What a state asks of the solver. Each is undefined while no answer is wanted. */

import type { BoardView, Jobs, TreeChoice } from "../solver/protocol";
import { lineOf } from "./line";
import type { BoardState } from "./state";
import { boardOf, factsOf } from "./state";

/** `read` is the core's view of the state's position, if it has come. */
type Question<Name extends keyof Jobs> = (
  state: BoardState,
  read?: BoardView,
) => Jobs[Name][0] | undefined;

const MOVE_SECONDS = 1;
// Plain rules have no solver of their own.
const SECONDS_FOR_RULES = 3;
const SECONDS_FOR_A_MOVE_IN_A_LINE = 0.2;

export function comparedDepth(state: BoardState): number | null {
  return state.depth ?? factsOf(state).comparedDepth;
}

export function isEngineFree({ engine, setup, waits }: BoardState): boolean {
  return engine !== "none" && !setup && !waits;
}

/** An engine that plays also throws the dice, for both sides. */
function isEnginesMove(state: BoardState, read?: BoardView): boolean {
  return isEngineFree(state) && (read?.turn === state.engine || read?.turn === "chance");
}

/** Whether a view's verdict rests on a strategy that can be drawn, as an average does not. */
export function hasProof(valued?: BoardView): boolean {
  const verdict = valued?.findings?.verdict;
  return !!verdict && (verdict.proved || verdict.isForced) && !verdict.isAverage;
}

export function canCount(state: BoardState, view?: BoardView): boolean {
  return !!factsOf(state).source || !!view?.isAlwaysSolved;
}

/** Whether a panel needs an answer. It needs none in a position that the engine will leave. */
function isWanted(panel: string, state: BoardState, read?: BoardView): boolean {
  return state.panels.includes(panel) && !!read && !read.problem && !isEnginesMove(state, read);
}

const hasLines = (state: BoardState) =>
  factsOf(state).hasOpenLines && state.panels.includes("lines");
const showsSetupBoard = (state: BoardState) => state.setup && factsOf(state).hasSetupBoard;
const lastCell = ({ line, position }: BoardState) =>
  line.find((entry) => entry.position === position)?.cell ?? null;
const budget = (state: BoardState) => ({
  depth: state.depth,
  nodes: null,
  seconds: factsOf(state).source ? SECONDS_FOR_RULES : MOVE_SECONDS,
});

export const viewQuestion: Question<"board.view"> = (state) => ({
  board: boardOf(state),
  lines: hasLines(state),
  setup: showsSetupBoard(state),
  last: lastCell(state),
});

export const replyQuestion: Question<"board.reply"> = (state, read) =>
  isEnginesMove(state, read)
    ? { board: boardOf(state), budget: budget(state), playouts: state.playouts }
    : undefined;

export function treeChoiceOf({
  treeDepth,
  symmetry,
  algorithm,
  win,
  sooner,
}: BoardState): TreeChoice {
  return { depth: treeDepth, symmetry, algorithm, win, sooner };
}

export const treeQuestion: Question<"board.tree"> = (state, read) =>
  isWanted("tree", state, read)
    ? { board: boardOf(state), choice: treeChoiceOf(state), folds: state.folds }
    : undefined;

/** Asks for the proof of the verdict in `valued`. New verdicts on its moves do not ask again. */
export function proofQuestion(state: BoardState, valued?: BoardView) {
  const findings = valued?.findings;
  if (!state.panels.includes("why") || !findings || !hasProof(valued)) return undefined;
  const verdict = { ...findings.verdict, plies: null };
  const known = { verdict, bestMove: findings.bestMove, depth: 0, nodes: 0, moves: [] };
  return { board: boardOf(state), known, side: state.proofSide, folds: state.proofFolds };
}

/** Asks for the best line of the verdict in `valued`. */
export function lineQuestion(state: BoardState, valued?: BoardView) {
  if (!valued?.findings) return undefined;
  const known = { ...valued.findings, nodes: 0, moves: [] };
  const limits = { ...budget(state), seconds: SECONDS_FOR_A_MOVE_IN_A_LINE };
  return { board: boardOf(state), known, budget: limits };
}

export const reviewQuestion: Question<"board.review"> = (state, read) => {
  const { entries } = lineOf(state, read);
  const positions = entries.map(({ position }) => position);
  const board = { ...boardOf(state), position: positions[0] ?? "", format: "" };
  return entries.at(-1)?.isWon && !state.setup ? { board, positions } : undefined;
};

export const valuesQuestion: Question<"board.evaluate"> = (state, read) => {
  if (!isWanted("values", state, read) || !read?.turn || showsSetupBoard(state)) return undefined;
  return {
    board: boardOf(state),
    lines: hasLines(state),
    budget: budget(state),
    last: lastCell(state),
  };
};

export const comparisonQuestion: Question<"board.comparison"> = (state, read) =>
  isWanted("compare", state, read) && !read?.hasChance
    ? { board: boardOf(state), depth: comparedDepth(state) }
    : undefined;

export const graphQuestion: Question<"board.graph"> = (state, read) =>
  isWanted("graph", state, read) ? { board: boardOf(state) } : undefined;

/** `valued` has the proved values that the search's estimates are set against. */
export function mctsQuestion(state: BoardState, read?: BoardView, valued?: BoardView) {
  if (!isWanted("mcts", state, read) || !read?.turn) return undefined;
  return { board: boardOf(state), uct: state.uct, known: valued?.findings ?? null };
}

export const censusQuestion: Question<"board.census"> = (state, read) =>
  isWanted("count", state, read) && canCount(state, read) ? { board: boardOf(state) } : undefined;

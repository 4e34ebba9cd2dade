import { GAMES } from "../../site_src/.build/games";
import {
  comparisonQuestion,
  replyQuestion,
  reviewQuestion,
  treeQuestion,
  valuesQuestion,
  viewQuestion,
} from "../../site_src/widgets/board/questions";
import {
  BOARD,
  type BoardState,
  chosen,
  entered,
  firstState,
  moved,
  newGame,
  otherGame,
  otherSize,
  ownRules,
  readAs,
  rulesOf,
  setUp,
  typedRules,
  unfolded,
  wentBack,
  withRule,
} from "../../site_src/widgets/board/state";
import type { BoardView } from "../../site_src/widgets/solver/protocol";
import { withPanel } from "../../site_src/widgets/state/kind";
import { walkAtLength } from "./walk";

/** A stand-in for the core, whose sides take turns with each letter of the position. */
const read = ({ position, misere, take }: BoardState) =>
  ({ turn: position.length % 2 ? "min" : "max", size: "4x4", position, misere, take }) as BoardView;
const next = ({ position, misere, take }: BoardState, cell: number) => ({
  position: `${position}${cell}`,
  misere,
  take,
});
const play = (state: BoardState, cell: number) => {
  const played = {
    position: next(state, cell).position,
    by: "X",
    move: `${cell}`,
    cell,
    isWon: !cell,
  };
  return moved(state, [played], state, read(state));
};

const NO_VIEW = { panels: 0, step: 0, folds: 0, setup: 0, waits: 0, proofSide: 0, proofFolds: 0 };

await walkAtLength<BoardState>({
  kind: BOARD,
  initial: firstState(
    {
      game: "tic-tac-toe",
      position: "",
      size: "",
      misere: false,
      heuristic: "",
      depth: null,
      engine: "none",
      treeDepth: 2,
      algorithm: "minimax",
      symmetry: true,
      take: "",
      source: null,
      random: "",
      win: "",
      sooner: true,
      uct: { rounds: 100, c: 1.4, seed: 1 },
    },
    ["board", "values", "opponent", "tree", "steps", "tree-controls"],
  ),
  actions: [
    (state, dice) => [play(state, dice.below(7)), "edit"],
    (state, dice) => [play(state, dice.below(7)), "reply"],
    ({ line }, dice) => wentBack(line, dice.below(line.length)),
    (_, dice) => [{ proofSide: "min", proofFolds: { [dice.below(3)]: 0 } }, "view"],
    (state, dice) => setUp(next(state, dice.below(7))),
    (state, dice) => entered(`${state.position}${dice.below(10)}`, "typing"),
    () => entered("", "typing"),
    (_, dice) => entered(`${dice.below(1e6)}`, "new"),
    (_, dice) => readAs({ position: `${dice.below(1e6)}` }),
    (state, dice) => otherGame(state, dice.pick(Object.keys(GAMES))),
    (state, dice) => ownRules(state, `x = ${dice.below(1e6)}`),
    (state, dice) => {
      if (!rulesOf(state)) return [{}, "view"];
      return typedRules(state, `${rulesOf(state)}${dice.below(10)}`, !dice.below(4));
    },
    (state) => (rulesOf(state) ? typedRules(state, "", true) : [{}, "view"]),
    () => chosen({ random: "min" }),
    (_, dice) => otherSize(dice.pick(["4x4", "5x5"])),
    (state) => newGame(state, read(state)),
    (state) => withRule(state, { misere: !state.misere }, read(state)),
    (_, dice) =>
      chosen(dice.pick([{ engine: "min" }, { depth: 2 }, { symmetry: false }, { treeDepth: 3 }])),
    (state) => [{ setup: !state.setup }, "view"],
    (state) => [{ waits: !state.waits }, state.waits ? "edit" : "view"],
    (_, dice) => [{ step: dice.below(9) }, "view"],
    (state, dice) => {
      const panel = dice.pick(["values", "lines", "tree", "compare"]);
      return [{ panels: withPanel(state.panels, panel, !dice.below(2)) }, "view"];
    },
    (state, dice) => {
      const kind = dice.pick(["min", "leaf"] as const);
      const item = { path: "1", parent: 0, kind, unfinished: kind === "leaf" };
      return unfolded(state, [{ path: "", parent: -1, kind: "max" }, item], item);
    },
  ],
  work: (state) => ({ ...state, ...NO_VIEW }),
  question: (state) =>
    [
      viewQuestion,
      replyQuestion,
      treeQuestion,
      valuesQuestion,
      comparisonQuestion,
      reviewQuestion,
    ].map((question) => question(state, read(state)) ?? null),
});

/** The solver's replies to a board's state, and which of them to show. */

import type { Widget } from "../common/widget";
import type { JobError } from "../solver/messages";
import type {
  Board,
  BoardTreeView,
  BoardView,
  CensusView,
  Comparison,
  Jobs,
  MctsView,
  PlayedMove,
} from "../solver/protocol";
import { Answer } from "../state/answer";
import { same } from "../state/plain";
import { asRead, learn, recall } from "./known-analyses";
import {
  censusQuestion,
  comparisonQuestion,
  graphQuestion,
  lineQuestion,
  mctsQuestion,
  proofQuestion,
  replyQuestion,
  reviewQuestion,
  treeQuestion,
  valuesQuestion,
  viewQuestion,
} from "./questions";
import type { BoardState } from "./state";
import { boardOf } from "./state";

/** The answers to a figure's first state, made when the site was built. */
export interface Built {
  view: BoardView;
  values?: BoardView;
  line?: PlayedMove[];
  tree?: BoardTreeView;
  proof?: Jobs["board.proof"][1];
  graph?: Jobs["board.graph"][1];
  mcts?: MctsView;
  comparison?: Comparison;
  census?: CensusView;
}

const CENSUS_SECONDS = 600;
const SLICE_SECONDS = 0.4;

/** A seed is no part of a question, or the same position would always get the same throw. */
export const freshSeed = () => Math.floor(Math.random() * 2 ** 32);

type Search = Pick<Jobs["board.evaluate"][0], "board" | "budget">;

/** Adds the known analysis to a job, unless it has a depth limit, which that would defeat. */
export function withKnown<Input extends Search>(input: Input, read?: BoardView) {
  const known = input.budget.depth === null ? recall(asRead(input.board, read)) : null;
  return { ...input, known };
}

export function kept({ board, budget }: Search, view: BoardView): BoardView {
  if (budget.depth === null) learn(asRead(board, view), view.findings);
  return view;
}

export class BoardAnswers {
  // The worker takes them in this order, so the quick ones come first.
  readonly view = this.host.jobAnswer("board.view", this.asks(viewQuestion));
  readonly reply = this.host.answerTo(this.asks(replyQuestion), (input) =>
    this.host.ask("board.reply", {
      ...withKnown(input, this.readOf(input.board)),
      seed: freshSeed(),
    }),
  );
  readonly tree = this.host.jobAnswer("board.tree", this.asks(treeQuestion));
  readonly graph = this.host.jobAnswer("board.graph", this.asks(graphQuestion));
  readonly values = this.host.answerTo(this.asks(valuesQuestion), async (input) => {
    const job = withKnown(input, this.readOf(input.board));
    return kept(input, await this.host.ask("board.evaluate", job));
  });
  readonly proof = this.host.jobAnswer("board.proof", () =>
    proofQuestion(this.host.state, this.values.current),
  );
  readonly line = this.host.jobAnswer("board.line", () =>
    this.host.lab ? lineQuestion(this.host.state, this.values.current) : undefined,
  );
  readonly review = this.host.jobAnswer("board.review", this.asks(reviewQuestion));
  readonly comparison = this.host.jobAnswer("board.comparison", this.asks(comparisonQuestion));
  readonly census = this.host.answerTo(this.asks(censusQuestion), (input) => {
    const onProgress = ({ text }: { text: string }) => {
      this.counted = text;
      this.host.requestUpdate();
    };
    this.counted = "";
    return this.host.ask("board.census", input, { seconds: CENSUS_SECONDS, onProgress });
  });
  /** How far the census has come. */
  counted = "";
  private readonly mctsInput = this.asks((state, read) =>
    mctsQuestion(state, read, this.values.current),
  );
  // In slices, so that a move or another setting need not wait for a long run.
  readonly mcts = this.host.answerTo(this.mctsInput, async (input) => {
    try {
      while (true) {
        const view = await this.host.ask("board.mcts", { ...input, seconds: SLICE_SECONDS });
        if (view.rounds === input.uct.rounds || !same(input, this.mctsInput())) return view;
        this.partial = { input, view };
        this.host.requestUpdate();
      }
    } finally {
      this.partial = undefined;
    }
  });
  private partial?: { input: object; view: MctsView };

  constructor(
    private readonly host: Widget & { state: BoardState; mayRun: boolean; lab?: object },
    private readonly built: Built,
  ) {
    this.view.give(built.view);
    if (built.values) this.values.give(built.values);
    if (built.line) this.line.give(built.line);
    if (built.tree) this.tree.give(built.tree);
    if (built.graph) this.graph.give(built.graph);
    if (built.mcts) this.mcts.give(built.mcts);
    if (built.proof) this.proof.give(built.proof);
    if (built.comparison) this.comparison.give(built.comparison);
    if (built.census) this.census.give(built.census);
  }

  /** The Monte Carlo search of the present state, as far as it has come. */
  get growing(): MctsView | undefined {
    return same(this.partial?.input, this.mctsInput()) ? this.partial?.view : undefined;
  }

  /** A question, as put to whatever the state is by then. */
  private asks<Input>(question: (state: BoardState, read?: BoardView) => Input) {
    return () => (this.host.mayRun ? question(this.host.state, this.read) : undefined);
  }

  /** What the core made of the present position, however that was drawn. */
  get read(): BoardView | undefined {
    return this.host.mayRun ? this.readOf(boardOf(this.host.state)) : undefined;
  }

  private readOf(board: Board): BoardView | undefined {
    const { last } = this.view;
    return same(last?.input.board, board) ? last?.output : undefined;
  }

  get current(): BoardView | undefined {
    return this.values.current ?? this.view.current;
  }

  /** The board to draw, which is an earlier state's until there is a `current` one. */
  get shown(): BoardView {
    return this.current ?? this.view.last?.output ?? this.built.view;
  }

  /** Whether the cells and choices of the board that is shown are those of the state's game. */
  get isSameGame(): boolean {
    const { last } = this.view;
    return this.isOfThisGame(last?.input.board) && last?.input.board.size === this.host.state.size;
  }

  isOfThisGame(board?: Board): boolean {
    const { game, source } = boardOf(this.host.state);
    return this.host.mayRun && board?.game === game && board.source === source;
  }

  /** Whether Why? has the room of the search tree. */
  get showsProof(): boolean {
    return !!proofQuestion(this.host.state, this.values.current);
  }

  /** Why an answer to the present state is missing. */
  get failures(): JobError[] {
    const answers = Object.values(this).filter((part) => part instanceof Answer);
    return answers.flatMap((answer) => answer.refusal ?? []);
  }
}

/** A position being played or studied: its state, the answers to it, and the moves made in it. */

import type { PropertyValues } from "lit";
import { state } from "lit/decorators.js";
import { button } from "../common/controls";
import { reveal } from "../common/reveal";
import { StatefulWidget } from "../common/stateful";
import type { WidgetConfig } from "../common/widget";
import type { PictureActions } from "../search/picture";
import { type Solver, solver } from "../solver/client";
import { JobError, Stopped } from "../solver/messages";
import type {
  AnalysisJson,
  Board,
  BoardView,
  DrawnItem,
  EngineMove,
  LegalMove,
  Selection,
} from "../solver/protocol";
import { same } from "../state/plain";
import { type Change, Store } from "../state/store";
import { BoardAnswers, type Built, freshSeed } from "./answers";
import { asRead, forget, learn, recall } from "./known-analyses";
import { LongSearch } from "./long-search";
import { isEngineFree, valuesQuestion } from "./questions";
import { EditorRun, type RulesRun } from "./rules-run";
import {
  BOARD,
  type BoardDoc,
  type BoardState,
  boardOf,
  factsOf,
  firstState,
  moved,
  STARTER,
  setUp,
  type Update,
} from "./state";

export interface BoardConfig extends WidgetConfig, Built {
  doc: BoardDoc;
  show: string[];
}

/** What the code lab gives a board that plays by its code, and whose state it keeps. */
export interface Guest extends RulesRun {
  readonly state: BoardState;
  readonly view: BoardView;
  keep(state: BoardState): void;
}

type Turn = (input: { board: Board; known: AnalysisJson | null }) => Promise<Selection>;

const MOST_MOVES_IN_A_ROW = 100;
const MOST_TOLD_TURNS = 3;
const NEXT_TURN = ".mm-roll, .mm-moves button";

export abstract class BoardSession extends StatefulWidget<BoardConfig, BoardState> {
  solved!: BoardAnswers;
  longSearch!: LongSearch;
  /** The path of the tree's node that the cursor is on. */
  @state() selected?: string;
  /** The document that the newest tree is of. */
  drawn?: object;
  guest?: Guest;
  readonly editorRun = new EditorRun();
  /** The first of a move's two selections, and the position that it was made in. */
  @state() private first?: { cell: number; board: Board };
  /** Each move that the engine and chance have made in a row, and where that led. */
  private replies?: { said: EngineMove[]; board: Board };

  /** Every job on a reader's rules passes here, and goes to their sandbox or nowhere. */
  override readonly ask: Solver["run"] = async (job, input, options) => {
    const source = (input as { board?: Board }).board?.source;
    if (!source) return solver.run(job, input, { owner: this, ...options });
    const { run } = this;
    if (!run.allows(source)) throw new Stopped();
    try {
      return await run.ask(job, input, { owner: this, ...options });
    } catch (error) {
      if (!(error instanceof JobError) || error instanceof Stopped) throw error;
      if (!error.line && job !== "board.view") throw error;
      run.fail(error);
      throw new Stopped();
    }
  };

  protected override begin(): void {
    const { doc, show, view, values, tree, graph, mcts, proof } = this.config;
    // The pictures that the page already shows are not in the configuration a second time.
    (values ?? view).svg ||= this.querySelector("svg.mm-board")?.outerHTML ?? "";
    const pictures = [...this.querySelectorAll("svg:not(.mm-board)")];
    for (const built of [tree, graph, mcts, proof]) {
      if (built) built.svg ||= pictures.shift()?.outerHTML ?? "";
    }
    if (this.guest) {
      this.solver = this.guest.solver;
      forget(this.guest.state.source ?? "");
      this.store = new Store(BOARD, this.guest.state, {}, (how) => this.changed(how));
    } else {
      this.keep(BOARD, firstState(doc, show));
    }
    this.solved = new BoardAnswers(this, this.config);
    this.longSearch = new LongSearch(this, this.solved.values, (fault) => this.run.fail(fault));
    this.resume();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.watch(this.editorRun.solver);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.longSearch.stop();
    this.editorRun.solver.close();
  }

  get run(): RulesRun {
    return this.guest ?? this.editorRun;
  }

  /** Whether the reader has every control, and not only those that a lesson's figure needs. */
  get hasAllControls(): boolean {
    return !!this.lab || !!this.guest;
  }

  protected override changed(how: Change): void {
    super.changed(how);
    this.guest?.keep(this.state);
  }

  /** In the code lab, the board of earlier code stays as it was. */
  protected override shouldUpdate(): boolean {
    const isLeft = !!this.guest && !this.mayRun;
    if (isLeft) this.longSearch.stop();
    return !isLeft && super.shouldUpdate();
  }

  /** Whether the rules are ours, or the reader has run them. Until then nothing is asked. */
  get mayRun(): boolean {
    const { source } = this.state;
    return source === null || this.run.allows(source);
  }

  /** Whether the editor is on show. Rules that wait to be run are never hidden. */
  get showsRules(): boolean {
    if (this.guest) return false;
    return !this.mayRun || (this.has("rules") && !!factsOf(this.state).source);
  }

  showRules(on: boolean): void {
    this.showPanel("rules", on);
    if (on) this.afterUpdate(() => reveal(this.querySelector(".mm-rules-side"), ".mm-widget"));
  }

  runRules(): void {
    const { source } = this.state;
    if (!source?.trim()) return;
    forget(source);
    this.editorRun.start(source);
    this.change({ linked: false }, "view");
    this.showPanel("rules", true);
    this.tryAgain();
    const show = () =>
      reveal(this.querySelector(this.mayRun ? "mm-board, .mm-state" : ".mm-error"), ".mm-widget");
    this.afterUpdate(show, () => !this.solved.view.isPending);
  }

  override linkContent(): object {
    return { ...this.state, linked: undefined };
  }

  /** What a link says of its own code is not to be trusted. */
  protected override fromLink(state: BoardState): BoardState {
    const match = { ...state.match, linked: !!state.match.program };
    return { ...state, match, linked: state.source !== null && state.source !== STARTER };
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.guest) this.editorRun.keepTo(this.state.source);
    this.solver = this.state.source === null ? solver : this.run.solver;
    this.playReply();
    this.longSearch.keepTo(valuesQuestion(this.state, this.solved.read));
    super.willUpdate(changed);
  }

  protected override updated(): void {
    if (this.solved.tree.current) this.drawn = this.store.document;
    const value = this.solved.current?.value;
    if (value === undefined) delete this.dataset.value;
    else this.dataset.value = value;
    super.updated();
  }

  apply([changes, how]: Update): void {
    // Even an action that changes nothing shows that the reader has moved on.
    if (how !== "view") this.notice = "";
    this.change(changes, how);
  }

  /** Selects a cell, or passes for null. Clicks queue, so each applies after the one before. */
  selectCell(cell: number | null): void {
    if (!this.solved.isSameGame || this.solved.shown.unread) return;
    const move = this.movesFrom(this.picked).find(({ cells }) => cells[1] === cell);
    const begins = cell !== null && cell !== this.picked && this.movesFrom(cell).length > 0;
    this.first = begins && !move ? { cell, board: boardOf(this.state) } : undefined;
    if (move) this.playMove(move);
    else if (!begins) {
      this.takeTurn((input) =>
        this.ask("board.select", { ...input, cell, setup: this.state.setup }),
      );
    }
  }

  /** The cell that is selected, while its move waits for a second one. */
  get picked(): number | undefined {
    return same(this.first?.board, boardOf(this.state)) ? this.first?.cell : undefined;
  }

  unpick(): void {
    this.first = undefined;
  }

  /** The moves of two selections that begin at a cell. */
  movesFrom(cell?: number): LegalMove[] {
    const legal = this.solved.read?.legal ?? [];
    return legal.filter(({ cells }) => cells.length === 2 && cells[0] === cell);
  }

  playMove({ move }: LegalMove): void {
    this.takeTurnHere((input) => this.ask("board.play", { ...input, move }));
  }

  /** Lets chance move. */
  roll(): void {
    this.takeTurnHere(async ({ board }) => {
      const budget = { depth: null, nodes: null, seconds: null };
      const reply = await this.ask("board.reply", { board, budget, seed: freshSeed() });
      this.tell(board, reply);
      return reply;
    });
  }

  /** Takes a turn that means something only in the position on show. */
  private takeTurnHere(job: Turn): void {
    const board = boardOf(this.state);
    const isHere = () => same(board, boardOf(this.state));
    if (!this.solved.read) return;
    this.takeTurn(job, isHere);
    // The focus goes from the list of moves to Roll as that appears, and back as it goes.
    if (!document.activeElement?.matches(NEXT_TURN)) return;
    const focus = () => this.querySelector<HTMLElement>(NEXT_TURN)?.focus({ preventScroll: true });
    this.afterUpdate(focus, () => !isHere() && this.solved.read);
  }

  private takeTurn(job: Turn, isDue = () => true): void {
    this.inTurn(async () => {
      if (!isDue() || !this.mayRun) return;
      const board = boardOf(this.state);
      const { setup, depth } = this.state;
      const known = depth === null ? recall(asRead(board, this.solved.read)) : null;
      const selection = await job({ board, known });
      if (!same(board, boardOf(this.state)) || selection.position === board.position) return;
      if (setup) this.apply(setUp(selection));
      else if (!isEngineFree(this.state) || selection.mover !== this.state.engine) {
        this.play(selection, "edit");
      }
    });
  }

  /** Brings the board into view, from a panel that has changed its position. */
  showBoard(): void {
    this.afterUpdate(() => reveal(this.querySelector("mm-board, .mm-state"), ".mm-widget"));
  }

  showProof(on: boolean): void {
    this.showPanel("why", on);
    const show = () => reveal(this.querySelector(".mm-proof"), ".mm-widget");
    this.afterUpdate(show, () => on && this.solved.proof.current);
  }

  /** In a tree of boards the reader selects any board, and can `unfold` all but the root. */
  treeActions(unfold: (item: DrawnItem) => void): PictureActions {
    return {
      select: (item) => {
        this.selected = item?.path;
      },
      activate: (item) => item.parent >= 0 && unfold(item),
    };
  }

  goToSelectedButton(items: DrawnItem[] = []): unknown {
    const canGo = items.some(({ path }) => path && path === this.selected);
    return button("Go to selected board", () => this.goToSelected(items), canGo);
  }

  /** Play the moves that lead to the selected board of a tree. */
  private goToSelected(items: DrawnItem[]): void {
    const board = boardOf(this.state);
    const isOnTheWay = ({ path, kind }: DrawnItem) =>
      path && kind !== "gap" && `${this.selected}.`.startsWith(`${path}.`);
    const positions = items.filter(isOnTheWay).map(({ position = "" }) => position);
    this.selected = undefined;
    this.inTurn(async () => {
      const played = await this.ask("board.follow", { board, positions });
      const { read } = this.solved;
      if (!read || !same(board, boardOf(this.state))) return;
      this.apply([moved(this.state, played, read, read), "edit"]);
    });
  }

  private play(selection: Selection, how: Change): void {
    if (!selection.played) return;
    const changes = moved(this.state, [selection.played], selection, this.solved.read);
    if (this.state.depth === null) learn(boardOf({ ...this.state, ...changes }), selection.known);
    this.change(changes, how);
  }

  /** The last turns of the engine and of chance, for as long as the position is of their making. */
  get engineSaid(): string {
    const turns: EngineMove[][] = [];
    for (const move of this.state.waits ? [] : this.saidOn(boardOf(this.state))) {
      const turn = turns.at(-1);
      if (move.mover !== "chance" && turn && turn[0]?.mover === move.mover) turn.push(move);
      else turns.push([move]);
    }
    const told = turns.slice(-MOST_TOLD_TURNS).map((turn) => {
      const names = turn.map(({ played }) => played?.move).join(", then ");
      return turn.length > 1 ? `${turn[0]?.played?.by} played ${names}.` : turn[0]?.say;
    });
    return told.join(" ");
  }

  private saidOn({ game, source, position }: Board): EngineMove[] {
    const { board, said = [] } = this.replies ?? {};
    return board?.game === game && board.source === source && board.position === position
      ? said
      : [];
  }

  private tell(board: Board, move: EngineMove): void {
    const after = { ...board, position: move.position };
    this.replies = { said: [...this.saidOn(board), move], board: after };
  }

  get isEngineWaiting(): boolean {
    const { waits, setup, engine } = this.state;
    return waits && !setup && this.solved.read?.turn === engine;
  }

  override stop(): void {
    const { read, reply, mcts, growing } = this.solved;
    const holdsEngine = read ? reply.isPending : isEngineFree(this.state);
    // Before the engine is held, so that what is then to be shown is not given up too.
    super.stop();
    this.longSearch.stop();
    if (growing) {
      this.change({ uct: { ...this.state.uct, rounds: growing.rounds }, step: null }, "view");
      mcts.give(growing);
    }
    if (!holdsEngine) return;
    this.change({ waits: true }, "view");
    reply.retry();
  }

  private playReply(): void {
    const { reply } = this.solved;
    const { current } = reply;
    if (!current) return;
    reply.last = undefined; // or chance would repeat itself when the reader comes back here
    this.tell(boardOf(this.state), current);
    // The engine's move alone is worth no draft.
    this.play(current, this.store.draftKey ? "reply" : "view");
    const inARow = this.saidOn(boardOf(this.state)).length;
    if (inARow % MOST_MOVES_IN_A_ROW === 0) this.change({ waits: true }, "view");
  }
}

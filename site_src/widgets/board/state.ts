/** All that a reader of a board has set, and what each of their actions makes of it. */

import { GAMES } from "../../.build/games";
import { knownAlgorithm } from "../search/algorithms";
import type {
  Board,
  BoardView,
  DrawnItem,
  GameFacts,
  PlayedMove,
  Selection,
  Settings,
  Uct,
} from "../solver/protocol";
import type { Folds } from "../state/kind";
import {
  parseFolds,
  parseStepped,
  type StateKind,
  type Stepped,
  toggleFold,
  withPanel,
} from "../state/kind";
import { withPlainLines } from "../state/plain";
import type { Change } from "../state/store";
import { lineAfter, parseLine } from "./line";
import { type MatchChoice, PLAYOUTS, parseMatch } from "./match-state";
import { parseUct } from "./uct";

/** What a fence sets. */
export interface BoardDoc extends Omit<Board, "source"> {
  /** The reader's own rules; null while they are the game's. */
  source: string | null;
  /** How far the engine looks; null for as far as it can. */
  depth: number | null;
  engine: "none" | "max" | "min";
  treeDepth: number;
  algorithm: Settings["algorithm"];
  symmetry: boolean;
  /** What a win counts in the tree; empty for more than any estimate. */
  win: string;
  sooner: boolean;
  uct: Uct;
}

export interface BoardState extends BoardDoc, Stepped {
  /** False for a text stored before doubts were asked about. It opens as it did then. */
  asks: boolean;
  /** The rules came in a link, and have been neither run nor replaced. */
  linked: boolean;
  /** The position that the reader last gave. Some games have no other to start anew from. */
  start: string;
  /** Selecting a cell changes its mark, and is no move. */
  setup: boolean;
  /** The engine leaves this position alone: the reader gave it, or stopped the engine in it. */
  waits: boolean;
  /** Empty until a move is made. */
  line: PlayedMove[];
  /** In a draw, the side whose strategy Why? shows. */
  proofSide: "max" | "min";
  proofFolds: Folds;
  /** If not 0, the engine moves by Monte Carlo tree search, with so many playouts. */
  playouts: number;
  match: MatchChoice;
}

export type Update = [changes: Partial<BoardState>, how: Change];

/** The name of "A game of your own", and the template that it starts with. */
export const OWN = "own";
export const STARTER = factsOf({ game: OWN }).source;

export function boardOf(board: (Board | BoardDoc) & { asks?: boolean }): Board {
  const { game, position, size, misere, heuristic, take, random } = board;
  const format = board.asks === false ? "stored" : board.format;
  return {
    game,
    position,
    size,
    misere,
    heuristic,
    take,
    format,
    source: board.source ?? "",
    random,
  };
}

/** The facts of a state's game, which always exists. */
export function factsOf({ game }: Pick<Board, "game">): GameFacts {
  return GAMES[game] as GameFacts;
}

export function titleOf({ game, source }: BoardDoc): string {
  const { title } = factsOf({ game });
  return source === null || game === OWN ? title : `${title}, changed`;
}

/** The rules to show in the editor. A shelf's file gets the size of the board in hand. */
export function rulesOf({ game, source, size }: BoardDoc): string {
  const file = factsOf({ game }).source;
  if (source !== null || !size) return source ?? file;
  return file.replace(/(width, height = )\d+, \d+/, (_, names) => names + size.replace("x", ", "));
}

/** The panels that the lab has a switch for. Each of the others is as the page's author set it. */
const SWITCHED = [
  "values",
  "lines",
  "tree",
  "graph",
  "compare",
  "why",
  "count",
  "rules",
  "mcts",
  "code",
  "match",
];
export const LAB_PANELS = ["board", "values", "opponent", "tree", "steps", "tree-controls"];
const DEEPEST = 98;

const isDepth = (depth: unknown): depth is number =>
  Number.isInteger(depth) && Number(depth) > 0 && Number(depth) <= DEEPEST;

export const BOARD: StateKind<BoardState> = {
  name: "board",
  parse(content, initial) {
    const { game, position, size, heuristic, depth, engine, treeDepth, algorithm, start } = content;
    if (typeof game !== "string" || !Object.hasOwn(GAMES, game)) return undefined;
    if (typeof position !== "string" || typeof size !== "string") return undefined;
    if (typeof heuristic !== "string") return undefined;
    if (!isDepth(treeDepth) || !(depth === null || isDepth(depth))) return undefined;
    const fixed = initial.panels.filter((panel) => !SWITCHED.includes(panel));
    // The first release stored no panels, and its lab had the tree on.
    const usual = fixed.includes("tree-controls") ? [...initial.panels, "tree"] : initial.panels;
    const stepped = parseStepped(content, usual);
    const panels = stepped.panels.filter((panel) => [...SWITCHED, ...fixed].includes(panel));
    // The first release kept no starting piles. Those on the board do, unless play shows in them.
    const isUnplayed = factsOf({ game }).startsFromPosition && !/\b0\b|P2/.test(position);
    const opponent = engine === "max" || engine === "min" ? engine : "none";
    const hasSource = typeof content.source === "string" && !!factsOf({ game }).source;
    return {
      game,
      source: hasSource ? withPlainLines(String(content.source)) : firstSource(game),
      linked: content.linked === true,
      random: content.random === opponent && opponent !== "none" ? opponent : "",
      position,
      size,
      misere: content.misere === true,
      heuristic,
      depth,
      engine: opponent,
      treeDepth,
      algorithm: knownAlgorithm(algorithm),
      symmetry: content.symmetry === true,
      take: typeof content.take === "string" ? content.take : "",
      format: typeof content.format === "string" ? content.format : "",
      asks: content.asks === true || !position,
      win: typeof content.win === "string" ? content.win : "",
      sooner: content.sooner !== false,
      uct: parseUct(content.uct),
      playouts: PLAYOUTS.find((count) => count === content.playouts) ?? 0,
      match: parseMatch(content.match),
      line: parseLine(content.line),
      proofSide: content.proofSide === "min" ? "min" : "max",
      proofFolds: parseFolds(content.proofFolds),
      start: typeof start === "string" ? start : isUnplayed ? position : "",
      setup: content.setup === true,
      // The first release's links do not say, and must open at the position that they hold.
      waits: content.waits !== false,
      ...stepped,
      panels: [...new Set([...panels, ...fixed])],
    };
  },
  text: ({ position, source, match }) => position + (source ?? "") + (match.program ?? ""),
  work: ({ panels: _panels, step: _step, folds: _folds, proofFolds: _opened, ...work }) => work,
  preview: (state) => {
    const name = state.game === OWN && state.source?.match(/(?<=^class )\w+/gm)?.at(-1);
    const told = [firstChange(state), state.position.trim()].filter(Boolean).join(" · ");
    return `${name || titleOf(state)}: ${told || "new game"}`;
  },
};

/** The first line of the reader's rules that is not in the file which they began from. */
function firstChange(state: BoardDoc): string | undefined {
  const original = new Set(rulesOf({ ...state, source: null }).split("\n"));
  const isNew = (line: string) => line.trim() && !original.has(line);
  return state.source?.split("\n").find(isNew)?.trim();
}

const firstSource = (game: string) => (game === OWN ? STARTER : null);

export function firstState(doc: BoardDoc, panels: string[]): BoardState {
  const play = { start: doc.position, setup: false, line: [], proofSide: "max" as const };
  const players = { playouts: 0, match: parseMatch() };
  return {
    ...doc,
    ...play,
    ...players,
    ...at(doc.position, false),
    asks: true,
    linked: false,
    panels,
  };
}

/** The state of a board that plays by another widget's code, from what that has stored of it. */
export function withOwnRules(source: string, stored: Record<string, unknown>): BoardState {
  const usual = { position: "", size: "", heuristic: "", depth: null, treeDepth: 1, waits: false };
  const ownScores = { win: "1", sooner: false };
  const parse = (content: object) =>
    BOARD.parse({ ...usual, ...ownScores, ...content, game: OWN, source }, {
      panels: LAB_PANELS,
    } as BoardState);
  return parse(stored) ?? (parse({}) as BoardState);
}

/** The changes for going to a position: the last one's reading, tree and proof are reset. */
function at(position: string, waits: boolean) {
  return { position, format: "", waits, folds: {}, proofFolds: {}, step: null };
}

/** The first position of a game. */
function from(position: string, waits: boolean): Partial<BoardState> {
  const noText = position ? {} : { asks: true };
  return { ...at(position, waits), ...noText, start: position, line: [] };
}

/** The reader's own position, which the engine must not answer and so replace. */
export function entered(position: string, how: Change): Update {
  return [{ ...from(position, true), asks: true }, how];
}

/** The rules that the reader's text may name, and that the core's text of a position omits. */
type Rules = Pick<Board, "misere" | "take">;

export function setUp({ position, misere, take }: Selection): Update {
  return [{ ...from(position, true), misere, take }, "edit"];
}

export function moved(
  state: BoardState,
  played: PlayedMove[],
  { misere, take }: Rules,
  read?: BoardView,
): Partial<BoardState> {
  const position = played.at(-1)?.position ?? state.position;
  return { ...at(position, false), line: lineAfter(state, played, read), misere, take };
}

/** Goes to a place in the game. The engine waits, or it would replay the move taken back. */
export function wentBack(line: PlayedMove[], place: number, rules?: Rules): Update {
  const named = rules && { misere: rules.misere, take: rules.take };
  return [{ ...at(line[place]?.position ?? "", true), line, ...named }, "edit"];
}

/** Take another reading of the text, which may be as another game's. */
export function readAs(changes: Partial<Board>): Update {
  const start = changes.position === undefined ? {} : { start: changes.position, asks: true };
  return [
    {
      format: "",
      ...changes,
      ...start,
      waits: true,
      folds: {},
      proofFolds: {},
      step: null,
      line: [],
    },
    "edit",
  ];
}

export function otherSize(size: string): Update {
  return [{ ...from("", false), size, treeDepth: 1 }, "sample"];
}

export function otherGame(state: BoardState, game: string): Update {
  const setup = state.setup && !!factsOf({ game }).setupAdvice;
  const isRules = !!factsOf({ game }).source;
  let panels = withPanel(state.panels, "why", false);
  if (game === OWN) panels = withPanel(panels, "rules", true);
  const rules = { source: firstSource(game), linked: false, misere: false, take: "" };
  const search = { heuristic: "", treeDepth: isRules ? 2 : 1 };
  return [{ ...otherSize("")[0], ...rules, ...search, game, setup, panels }, "sample"];
}

/** Rules from a file. */
export function ownRules(state: BoardState, source: string): Update {
  return [{ ...otherGame(state, OWN)[0], source: withPlainLines(source) }, "new"];
}

/**
 * Other rules begin another game. The first change of a shelf's file leaves the draft of what was
 * played by it, and so does a text that `isWhole`: one that left nothing of the earlier rules.
 */
export function typedRules(state: BoardState, text: string, isWhole: boolean): Update {
  const isShelfs = state.game !== OWN && text === rulesOf({ ...state, source: null });
  const source = isShelfs ? null : text;
  const linked = state.linked && !isWhole && !isShelfs;
  const panels = withPanel(state.panels, "rules", true);
  const changes = { ...from("", false), source, linked, panels, heuristic: "" };
  return [changes, state.source === null || isWhole ? "new" : "typing"];
}

/** `read` is the core's view of the position, if it has come. */
export function newGame(state: BoardState, read?: BoardView): Update {
  // The reader's rules keep their one draft, however many games are played by them.
  if (state.source !== null) return [from("", false), "edit"];
  if (!factsOf(state).startsFromPosition) {
    return [{ ...from("", false), size: read?.size ?? state.size }, "sample"];
  }
  const start = read?.problem ? "" : state.start;
  return [from(start, false), "sample"];
}

/** A text that names a rule would overrule its control, so it gives way to the bare position. */
export function withRule(state: BoardState, rule: Partial<Rules>, read?: BoardView): Update {
  const named = read?.namesRule ? { misere: read.misere, take: read.take } : undefined;
  const position = (named && read?.position) || state.position;
  const start = state.start === state.position ? position : state.start;
  // The moves so far were played by another rule.
  const line: PlayedMove[] = [];
  return [{ ...named, ...rule, position, start, line, proofFolds: {}, step: null }, "edit"];
}

/** A choice of opponent or of search. */
export function chosen(choice: Partial<BoardDoc>): Update {
  const changes: Partial<BoardState> = { ...choice };
  if (choice.random) changes.engine = choice.random;
  if ("engine" in changes) changes.waits = false;
  else if (!("depth" in choice)) changes.step = null;
  if ("symmetry" in choice) changes.folds = {};
  return [changes, "edit"];
}

/** Fold or unfold one of a tree's items. At the depth limit, that takes a search one move deeper. */
export function unfolded(state: BoardState, items: DrawnItem[], item: DrawnItem): Update {
  if (item.kind === "leaf" && !item.unfinished) return [{}, "view"];
  // What is open stays so, though a larger tree would fold it.
  const open = items.filter((_, number) => items[number + 1]?.parent === number);
  const kept = Object.fromEntries(open.map(({ path }) => [path, 0]));
  const folds = toggleFold({ ...kept, ...state.folds }, item);
  if (!item.unfinished) return [{ folds }, "view"];
  return [{ folds, treeDepth: Math.min(state.treeDepth + 1, DEEPEST), step: null }, "edit"];
}

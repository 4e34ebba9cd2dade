import type { BoardView } from "../board/jobs";
import type { DocKind } from "../common/lab";
import { isRecord } from "../common/links";
import type { Drawing, Folds, TreeView } from "../search/types";

export interface CodeDoc {
  task: string;
  source: string;
}

export const CODE_DOC: DocKind<CodeDoc> = {
  name: "code",
  isValid: (doc): doc is CodeDoc =>
    isRecord(doc) && typeof doc.task === "string" && typeof doc.source === "string",
  pick: ({ task, source }) => ({ task, source: source.replace(/\r\n?/g, "\n") }),
  text: (doc) => doc.source,
};

export interface Check {
  passed: boolean;
  trees: number;
  output: string;
  diagnosis: string;
  line: number;
  call?: string;
  expected?: number | string;
  got?: number | string | null;
  case?: unknown;
  drawing?: Drawing;
}

export interface Stepping {
  drawing: Drawing;
  call: string;
}

export interface Match {
  view: BoardView;
  position: string;
  say: string;
  output: string;
}

export interface Survey {
  positions: number;
  depths: { blunders: [position: string, say: string][]; owl: number }[];
}

export interface OwnGame {
  state: string;
  summary: string[];
  moves: [name: string, verdict: string][];
  played: number[];
  say: string;
  tree: TreeView;
  output: string;
}

export type Engine = "none" | "max" | "min";
type Exercise = { exercise: string; source: string };
export type Turn = { position: string; depth: number; engine: Engine; cell: number | null };

declare module "../solver/messages" {
  interface Jobs {
    "check.run": [Exercise, Check];
    "check.step": [Exercise & { case: unknown }, Stepping];
    "own.heuristic": [Turn & { source: string; game: string }, Match];
    "own.survey": [{ source: string }, Survey];
    "own.game": [{ source: string; played: number[]; engine: Engine; folds: Folds }, OwnGame];
  }
}

/** What came of running one version of the code. A new run gets a new panel. */
export interface Panel {
  start(): Promise<void>;
  render(): unknown;
  readonly output: string;
  /** The line of the student's code to pick out, and whether it is wrong or just running. */
  readonly mark?: [line: number, isWrong: boolean];
}

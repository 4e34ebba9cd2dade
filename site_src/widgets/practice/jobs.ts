/** A problem and its grade as the core describes them (`app/practice_jobs.py`). */

import type { DocKind } from "../common/lab";
import { isRecord } from "../common/links";
import type { Drawing, Settings } from "../search/types";
import { type Convention, TREE_DOC } from "../tree/jobs";

/** What names a problem: a kind, with a level and a seed or with a tree's text. */
export interface Spec {
  kind: string;
  level: number;
  seed: number;
  text: string;
  settings: Partial<Settings>;
  windows: boolean;
}

export const LEVELS = [1, 2, 3].map((level) => [level, `Level ${level}`] as const);

export const PRACTICE_DOC: DocKind<Spec> = {
  name: "practice",
  isValid: (content): content is Spec =>
    isRecord(content) &&
    typeof content.kind === "string" &&
    TREE_DOC.isValid({ text: "", settings: {}, ...content }),
  pick: ({ kind, level = 1, seed = 1, text = "", settings = {}, windows }) => ({
    kind,
    level,
    seed,
    text,
    settings,
    windows: !!windows,
  }),
  text: (spec) => spec.text,
};

/** From a blank's key, such as `value:2.1` or `cut:2.2`, to what the student put there. */
export type Answer = Record<string, string>;
export type Status = "right" | "wrong" | "follows" | "missing" | "unreadable";
export type Form = [
  caption: string,
  columns: string[],
  rows: [heading: string, keys: string[], board: string][],
];

export interface ProblemView {
  task: string;
  rules: string[];
  drawing: Drawing;
  /** The paths of the nodes whose values are written in the picture. */
  asked: string[];
  asksCuts: boolean;
  forms: Form[];
  moves: [path: string, name: string][];
  /** The conventions that bear on this problem, as they stand. */
  conventions: Partial<Pick<Settings, Convention>>;
}

export interface Grade {
  verdict: "correct" | "wrong" | "unfinished";
  headline: string;
  say: string;
  marks: Record<string, Status>;
  /** By path, the nodes to point out. */
  nodes: Record<string, Status>;
  /** The first step that is wrong or still to do, and its place in the worked solution. */
  what?: string;
  hints?: string[];
  step?: number;
  misconception?: { name: string; explanation: string; svg: string; moral: string } | null;
}

declare module "../solver/messages" {
  interface Jobs {
    "practice.view": [{ spec: Spec }, ProblemView];
    "practice.check": [{ spec: Spec; answer: Answer }, Grade];
    "practice.solution": [{ spec: Spec }, Drawing];
  }
}

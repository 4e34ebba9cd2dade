/** What the page and its worker say to each other. */

export interface Problem {
  message: string;
  /** From 1; 0 where the problem has no place in the text. */
  line: number;
  column: number;
}

export interface Request {
  id: number;
  job: string;
  json: string;
}

export type Reply =
  | { type: "ready" }
  | { type: "failed"; reason: string }
  | { type: "progress"; id: number; json: string }
  | { type: "done"; id: number; json: string }
  | { type: "crashed"; id: number; reason: string };

/** Each job's arguments and result. A widget adds its own jobs to this interface. */
export interface Jobs {
  "tree.decode": [{ data: string }, { text: string }];
}

export class JobError extends Error implements Problem {
  readonly line: number;
  readonly column: number;

  constructor({ message, line = 0, column = 0 }: Partial<Problem> & { message: string }) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/** The reader, or the reader's next action, ended the job. */
export class Stopped extends JobError {
  constructor() {
    super({ message: "Stopped." });
  }
}

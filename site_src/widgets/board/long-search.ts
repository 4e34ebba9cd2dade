/** "Search deeper". It has a worker of its own, as the page's other figures need the shared one. */
import type { Widget } from "../common/widget";
import { Solver } from "../solver/client";
import type { Files } from "../solver/imports";
import { JobError, Stopped } from "../solver/messages";
import type { Jobs, SearchProgress } from "../solver/protocol";
import { same } from "../state/plain";
import { type BoardAnswers, kept, withKnown } from "./answers";

type Input = Jobs["board.evaluate"][0];

const SECONDS = 600;
const GRACE_SECONDS = 30;

export class LongSearch {
  /** The last search, for as long as its question is the state's. */
  private search?: { input: Input; say: string; solver?: Solver };

  /** The search goes on from what is known, so each report replaces the answer in `values`. */
  constructor(
    private readonly host: Widget,
    private readonly values: BoardAnswers["values"],
    private readonly onFault: (fault: JobError) => void,
  ) {}

  get isRunning(): boolean {
    return !!this.search?.solver;
  }

  /** How far the search has come. */
  get say(): string {
    return this.search?.say ?? "";
  }

  /** `files` are those that a reader's rules can import. */
  start(files?: Files): void {
    if (!this.values.last || !this.values.current || this.isRunning) return;
    const { input, output } = this.values.last;
    const solver = new Solver(input.board.source ? "sandbox" : "core");
    const search: NonNullable<typeof this.search> = { input, say: "Starting…", solver };
    this.search = search;
    const onProgress = ({ say, view }: SearchProgress) => {
      search.say = say;
      if (view) this.values.give(kept(input, view), input);
      this.host.requestUpdate();
    };
    kept(input, output); // it may have been made with the page
    const job = withKnown({ ...input, budget: { ...input.budget, seconds: SECONDS } }, output);
    this.host.notice = "";
    this.host.work(async () => {
      try {
        const options = { seconds: SECONDS + GRACE_SECONDS, onProgress, files };
        const view = await Promise.race([
          failure(solver),
          solver.run("board.evaluate", job, options),
        ]);
        this.values.give(kept(input, view), input);
        search.say = "";
      } catch (error) {
        const progress = search.say.replace("Starting…", "");
        search.say = error instanceof Stopped ? `Stopped. ${progress}` : "";
        if (error instanceof JobError && error.line) this.onFault(error);
        else throw error;
      } finally {
        search.solver = undefined;
        solver.close();
      }
    });
  }

  stop(): void {
    this.search?.solver?.close();
  }

  /** Ends and forgets the search, unless it is for this question. */
  keepTo(input?: Input): void {
    if (same(input, this.search?.input)) return;
    this.stop();
    this.search = undefined;
  }
}

/** Rejects if the solver cannot load, or its job would wait for a retry that never comes. */
function failure(solver: Solver): Promise<never> {
  const message = "Python could not load for the longer search. Try Search deeper again.";
  return new Promise((_, reject) => {
    solver.addEventListener("change", () => {
      if (solver.state === "failed") reject(new JobError({ message }));
    });
  });
}

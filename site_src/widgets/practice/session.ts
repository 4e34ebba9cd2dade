/** A problem being worked on: its answer, its grade, and the help that has been given. */
import { state } from "lit/decorators.js";
import type { Options } from "../common/controls";
import { Lab } from "../common/lab";
import { Widget, type WidgetConfig } from "../common/widget";
import type { Drawing, Settings } from "../search/types";
import { JobError } from "../solver/messages";
import { type Answer, type Grade, PRACTICE_DOC, type ProblemView, type Spec } from "./jobs";
import { PROGRESS_KEY, progress } from "./progress";

const NOT_SAVED =
  "Your browser's storage is blocked or full, so your progress lasts only while this page is open.";

interface PracticeConfig extends WidgetConfig {
  spec: Spec;
  view: ProblemView;
  kinds: Options<string>;
}

export abstract class PracticeSession extends Widget<PracticeConfig> {
  /** The problem asked for, and the one on show. They differ while Python works. */
  @state() doc!: Spec;
  @state() shown!: Spec;
  @state() view!: ProblemView;
  @state() answer: Answer = {};
  @state() grade?: Grade;
  /** A hint needs the grade too, but does not give it away. */
  @state() showsGrade = false;
  @state() hintsShown = 0;
  @state() worked?: Drawing;
  @state() step = 0;
  cleared?: Answer;
  lab?: Lab<Spec>;
  private helped = false;
  private hasWarned = false;

  protected override begin(): void {
    const { spec, view } = this.config;
    const svg = this.querySelector("svg")?.outerHTML ?? "";
    this.show(spec, { ...view, drawing: { ...view.drawing, svg } });
    if (!this.config.lab) return;
    this.lab = new Lab(this, PRACTICE_DOC);
    if (!this.lab.restore()) this.load(this.generated({}));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(window, "hashchange", () => this.lab?.openLink());
    this.listen(window, "storage", (event: StorageEvent) => {
      if (event.key !== PROGRESS_KEY) return;
      const { answer, helped } = progress.workOn(this.shown);
      this.helped ||= helped;
      if (JSON.stringify(answer) !== JSON.stringify(this.answer)) this.take(answer);
      this.requestUpdate();
    });
  }

  get isWaiting(): boolean {
    return this.doc !== this.shown;
  }

  linkContent(): Spec {
    return this.shown;
  }

  load(given: Spec, link?: object): void {
    const spec = PRACTICE_DOC.pick(given);
    if (JSON.stringify(spec) === JSON.stringify(this.shown)) {
      this.doc = this.shown;
      return;
    }
    this.doc = spec;
    this.latest("view", async () => {
      try {
        const view = await this.ask("practice.view", { spec });
        if (spec === this.doc) this.show(spec, view);
      } catch (error) {
        if (spec === this.doc) this.doc = this.shown;
        if (!(error instanceof JobError)) throw error;
        // A link that was refused stays in the address, but a refused choice must not be resumed.
        if (!link) this.lab?.save(this.doc);
        throw error;
      }
    });
  }

  open(spec: Spec): void {
    if (this.notice !== NOT_SAVED) this.notice = "";
    this.lab?.save(spec);
    this.load(spec);
  }

  /** A generated problem under the student's own conventions; by default the first unsolved. */
  generated(changes: Partial<Spec>): Spec {
    const { kind, level, windows } = { ...this.doc, ...changes };
    const settings = { ...(this.doc.text ? {} : this.doc.settings), ...progress.course };
    const seed = changes.seed ?? progress.firstUnsolved(kind, level);
    return { kind, level, seed, text: "", settings, windows };
  }

  next(): void {
    const { kind, level, seed, text } = this.doc;
    this.open(this.generated({ seed: progress.firstUnsolved(kind, level, text ? 1 : seed + 1) }));
  }

  choose(choice: Partial<Settings>): void {
    const isSaved = progress.chooseCourse(choice);
    this.open({ ...this.doc, settings: { ...this.doc.settings, ...choice } });
    this.warnUnless(isSaved);
  }

  /** An empty text clears a blank. */
  write(changes: Answer): void {
    const entries = Object.entries({ ...this.answer, ...changes });
    this.take(Object.fromEntries(entries.filter(([, text]) => text)));
    this.keep();
  }

  /** Clearing a cleared answer brings it back. */
  clear(): void {
    const { answer, cleared } = this;
    this.take(cleared ?? {});
    if (!cleared) this.cleared = answer;
    this.keep();
  }

  check(): void {
    this.withGrade((grade) => {
      this.showsGrade = true;
      this.worked = undefined;
      if (grade.verdict === "wrong") this.noteHelp();
      if (grade.verdict === "correct" && !this.shown.text) {
        this.warnUnless(progress.solve(this.shown, this.helped));
      }
    });
  }

  hint(): void {
    this.withGrade(({ hints }) => {
      if (!hints) return this.check();
      this.hintsShown = Math.min(hints.length, this.hintsShown + 1);
      this.noteHelp();
    });
  }

  showMe(): void {
    this.withGrade(async ({ step, verdict }) => {
      const spec = this.shown;
      const worked = await this.ask("practice.solution", { spec });
      if (spec !== this.shown) return;
      this.worked = worked;
      this.step = step ?? 0;
      if (verdict !== "correct") this.noteHelp();
    });
  }

  private withGrade(use: (grade: Grade) => void | Promise<void>): void {
    this.work(async () => {
      const { shown: spec, answer } = this;
      const grade = this.grade ?? (await this.ask("practice.check", { spec, answer }));
      if (spec !== this.shown || answer !== this.answer) return;
      this.grade = grade;
      await use(grade);
    });
  }

  private show(spec: Spec, view: ProblemView): void {
    const { answer, helped } = progress.workOn(spec);
    this.doc = this.shown = spec;
    this.view = view;
    this.helped = helped;
    this.worked = undefined;
    this.take(answer);
  }

  private take(answer: Answer): void {
    this.answer = answer;
    this.cleared = undefined;
    this.grade = undefined;
    this.showsGrade = false;
    this.hintsShown = 0;
  }

  private noteHelp(): void {
    this.helped = true;
    this.keep();
  }

  private keep(): void {
    this.warnUnless(progress.keep(this.shown, { answer: this.answer, helped: this.helped }));
  }

  private warnUnless(isSaved: boolean): void {
    if (isSaved || this.hasWarned) return;
    this.hasWarned = true;
    this.notice = NOT_SAVED;
  }
}

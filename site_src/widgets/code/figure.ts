import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type { CodeTask, PartView } from "../solver/protocol";
import "../board/surface";
import "../search/picture";
import "../search/stepper";
import { button, menu, select } from "../common/controls";
import { DraftList } from "../common/draft-list";
import { faultIn, printed } from "../common/faults";
import { acceptDrops, fileButton, readFile } from "../common/files";
import { reveal } from "../common/reveal";
import { StatefulWidget } from "../common/stateful";
import type { WidgetConfig } from "../common/widget";
import { Solver } from "../solver/client";
import type { Files } from "../solver/imports";
import type { Change } from "../state/store";
import { BOT_PANEL } from "./bot-panel";
import { CHECK_PANEL } from "./check-panel";
import "./editor";
import { renderFiles } from "./file-list";
import { HEURISTIC_PANEL, SURVEY_PANEL } from "./heuristic-panel";
import { GAME_PANEL } from "./own-game";
import { type Panel, Run } from "./run";
import {
  ANY_PROGRAM,
  type Code,
  type CodeState,
  codeKind,
  isModule,
  opened,
  received,
  started,
  startOf,
  type Tasks,
  typed,
} from "./state";

interface CodeConfig extends WidgetConfig {
  doc: Code;
  tasks: Tasks;
}

const OUTCOMES: Record<PartView["standing"], string> = {
  right: "passed",
  wrong: "failed",
  unwritten: "unjudged",
  unjudged: "unjudged",
  "no-fault-seen": "no-fault-seen",
};
const PANELS: Record<CodeTask["kind"], Panel> = {
  function: CHECK_PANEL,
  heuristic: HEURISTIC_PANEL,
  survey: SURVEY_PANEL,
  bot: BOT_PANEL,
  game: GAME_PANEL,
};

function linkWarning({ files }: CodeState): string {
  const what = Object.keys(files).length ? "each file" : "it";
  return `This code came in a link. Read ${what} before you run it.`;
}

/** `<minimax-code>`: a student's Python, in a worker that no other widget uses. */
@customElement("minimax-code")
export class CodeFigure extends StatefulWidget<CodeConfig, CodeState> {
  override solver = new Solver("sandbox");
  private exercises!: Tasks;
  private drafts!: DraftList<CodeState>;
  private run?: Run;
  isWorkerUsed = false;

  protected override begin(): void {
    const { doc, tasks } = this.config;
    // The fence's body is its exercise's starter code.
    const own = { ...(tasks[doc.task] as CodeTask), starter: doc.source };
    this.exercises = { [ANY_PROGRAM]: tasks[ANY_PROGRAM] as CodeTask, ...tasks, [doc.task]: own };
    this.keep(codeKind(this.exercises), startOf(doc), doc.task);
    // Code is work even outside a lab, so what Start over leaves must be within reach.
    this.drafts = this.lab?.drafts ?? new DraftList(this, this.store);
    if (this.lab) acceptDrops(this, this.openFiles);
    this.resume();
  }

  /** Like any other code, a file does not run until the reader says so. */
  private readonly openFiles = (first: File, ...others: File[]): void => {
    this.forgetRun();
    this.renewWorker();
    const all = [first, ...others];
    const modules = all.filter(({ name }) => isModule(name));
    const taken = modules.length ? modules : [first];
    const left = all.filter((file) => !taken.includes(file)).map(({ name }) => name);
    this.work(async () => {
      const files: Files = {};
      for (const file of taken) files[file.name] = await readFile(this, file, "check.decode");
      this.change(...opened(this.state, files));
      if (left.length) this.notice = `Only Python files are kept. Left out: ${left.join(", ")}.`;
    });
  };

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.forgetRun();
    this.solver.close();
  }

  override linkContent(): object {
    const { linked: _linked, passed: _passed, ...content } = this.state;
    return content;
  }

  protected override fromLink(state: CodeState): CodeState {
    return received(state);
  }

  protected override changed(how: Change): void {
    super.changed(how);
    const { run } = this;
    if (!run || how === "view" || how === "reply") return;
    // A finished result stays, marked as earlier, while its code is being mended.
    const isElsewhere = how === "sample" || run.answered.task !== this.state.task;
    if (isElsewhere || this.hasTurns || (run.isOfThisCode && !run.isCurrent)) this.forgetRun();
    this.renewWorker();
  }

  protected override updated(): void {
    const check = this.run?.isOfThisCode ? this.run.check : undefined;
    const standing = check?.parts[check.leading]?.standing;
    this.dataset.value = standing ? OUTCOMES[standing] : "";
    super.updated();
  }

  /** A run changes no code, so Undo ends it and does not wait for it. */
  override get isEditing(): boolean {
    return false;
  }

  get awaited(): string {
    return this.solver.state === "loading" ? this.solver.awaited : "";
  }

  /** Whether the widget is waiting for a program to be pasted. */
  private get isBlank(): boolean {
    return this.state.task === ANY_PROGRAM && !this.state.source.trim();
  }

  private get panel(): Panel {
    return PANELS[this.exercises[this.state.task]?.kind ?? "function"];
  }

  private forgetRun(): void {
    this.run?.end();
    this.run = undefined;
  }

  /** Earlier code may have changed anything in its Python, so new code gets a new one. */
  private renewWorker(): void {
    if (!this.isWorkerUsed) return;
    this.isWorkerUsed = false;
    this.solver.close();
    this.solver.start();
  }

  startRun(): void {
    if (this.isBlank) return;
    this.forgetRun();
    this.renewWorker();
    this.notice = "";
    this.change({ linked: false }, "view");
    const run = new Run(this);
    this.run = run;
    run.attempt(() => this.panel.start(run));
    const showResult = () => {
      const result = this.querySelector(".mm-results :is(.mm-error, .mm-verdict, .mm-summary)");
      if (!this.run) return;
      // As much of the findings as fits below their headline.
      const findings = this.querySelectorAll(".mm-finding, .mm-case, .mm-example-call");
      reveal([...findings].at(-1), ".mm-code-columns");
      reveal(result ?? this.querySelector(".mm-results"), ".mm-code-columns");
    };
    this.afterUpdate(showResult, () => !this.hasTurns);
  }

  private chooseExercise(task: string): void {
    const draft = this.store.drafts?.all().find(({ content }) => content.task === task);
    if (draft) this.store.openDraft(draft.key);
    else this.change(...started(task, this.exercises, "sample"));
  }

  private startOver(): void {
    this.forgetRun();
    this.renewWorker();
    this.change(...started(this.state.task, this.exercises, "new"));
  }

  protected override render() {
    const { state, run, panel } = this;
    const mark = run?.problem ? ([run.problem.line, true] as const) : run && panel.mark?.(run);
    const [line = 0, isWrong = false] = (run?.isOfThisCode && mark) || [];
    const type = (source: string, isWhole: boolean) =>
      this.change(...typed(this.state, source, isWhole, this.exercises));
    const hasItsFiles = state.task === ANY_PROGRAM && Object.keys(state.files).length > 0;
    return html`${this.renderToolbar()}${this.renderNotice()}
      <div class="mm-panes mm-code-columns"><div class="mm-pane">
        ${hasItsFiles ? nothing : html`<p class="mm-task">${this.exercises[state.task]?.task}</p>`}
        ${renderFiles(state, (update) => this.change(...update))}
        <mm-editor .source=${state.source} .line=${line} .isWrong=${isWrong} .onSource=${type}
          .onTravel=${(direction: "undo" | "redo") => this.store.travel(direction)}
          .onRun=${() => this.startRun()}></mm-editor>
        <div class="mm-row mm-section mm-run">${button(panel.verb, () => this.startRun(), !this.isBlank, "mm-primary")}
          ${state.linked ? html`<strong>${linkWarning(state)}</strong>` : nothing}
          ${this.renderStatus()}</div>
      </div>
      <div class="mm-results mm-pane">${this.renderResults()}</div></div>`;
  }

  private renderToolbar() {
    const { state, lab, drafts, exercises } = this;
    const titles = Object.entries(exercises).map(([name, { title }]) => [name, title] as const);
    const isStarted = this.store.kind.text(state) !== exercises[state.task]?.starter;
    return html`<div class="mm-toolbar"><div class="mm-row mm-choices">
        ${lab && select("Exercise", titles, state.task, (task) => this.chooseExercise(task))}
        ${button("Start over", () => this.startOver(), isStarted)}</div>
      <div class="mm-row">${lab?.renderUndo()}${lab && fileButton("Open", this.openFiles, "", true)}
        ${this.store.drafts && menu("Drafts", drafts.render(), drafts.onToggle)}${lab?.renderShare()}${lab?.renderFullScreen()}</div></div>`;
  }

  /** What a reader who has brought no program can do. */
  private renderExercises() {
    const names = Object.keys(this.exercises).filter((name) => name !== ANY_PROGRAM);
    const choose = (name: string) => {
      this.chooseExercise(name);
      this.querySelector("select")?.focus(); // since the pressed button goes
    };
    return html`<p class="mm-task">No program yet? Start from an exercise.</p>
      <div class="mm-exercises" role="group" aria-label="Exercises">${names.map((name) =>
        button(this.exercises[name]?.title ?? name, () => choose(name)),
      )}</div>`;
  }

  private renderResults() {
    const { run, panel } = this;
    if (this.lab && this.isBlank) return this.renderExercises();
    const problem = run?.problem;
    const isEarlier = run && !run.isOfThisCode;
    const age = isEarlier ? "mm-earlier" : run?.isCurrent === false && "mm-stale";
    return html`${
      isEarlier
        ? html`<p class="mm-section"><strong>The code has changed since this run.</strong>
            Press ${panel.verb} again.</p>`
        : nothing
    }
      <div role="alert" class=${isEarlier ? "mm-earlier" : ""}>${faultIn(problem)}</div>
      ${problem ? printed(run.output) : nothing}
      <div class=${age || ""}>${
        run
          ? panel.render(run)
          : html`<p class="mm-hint mm-empty">Press ${panel.verb}, or Ctrl+Enter in the editor, and the result appears here.</p>`
      }</div>
      ${problem ? nothing : printed(run?.output)}`;
  }
}

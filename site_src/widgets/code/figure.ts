import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import "../board/surface";
import "../search/picture";
import "../search/stepper";
import { button, menu, select } from "../common/controls";
import { Lab } from "../common/lab";
import { Widget, type WidgetConfig } from "../common/widget";
import { Solver } from "../solver/client";
import { JobError, type Jobs, type Problem } from "../solver/messages";
import { CheckPanel } from "./check-panel";
import "./editor";
import { GamePanel } from "./game-panel";
import { HeuristicPanel } from "./heuristic-panel";
import { CODE_DOC, type CodeDoc, type Panel } from "./jobs";

interface CodeConfig extends WidgetConfig {
  doc: CodeDoc;
  tasks: Record<string, { title: string; task: string; starter: string }>;
}

const SECONDS = 15;
const PANELS = { "tic-tac-toe": HeuristicPanel, "connect-four": HeuristicPanel, game: GamePanel };

/** `<minimax-code>`: a student's Python, in a worker that no other widget uses. */
@customElement("minimax-code")
export class CodeFigure extends Widget<CodeConfig> {
  @state() doc!: CodeDoc;
  @state() private panel?: Panel;
  @state() private problem?: Problem;
  @state() private isFromLink = false;
  protected override solver = new Solver("sandbox");
  private lab?: Lab<CodeDoc>;
  /** The code that the panel is about, and whether any has run in this worker. */
  private ran?: CodeDoc;
  private isWorkerUsed = false;
  private queue = Promise.resolve();

  protected override begin(): void {
    this.doc = this.config.doc;
    if (this.config.lab) this.lab = new Lab(this, CODE_DOC);
    this.lab?.restore();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(window, "hashchange", () => this.lab?.openLink());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.solver.close();
  }

  /** Loading never runs anything. */
  load(doc: CodeDoc, link?: object): void {
    this.doc = Object.hasOwn(this.config.tasks, doc.task)
      ? doc
      : { ...doc, task: this.config.doc.task };
    this.isFromLink = !!link;
    this.panel = this.problem = undefined;
    this.renewWorker();
  }

  linkContent(): object {
    return this.doc;
  }

  runCode<Name extends keyof Jobs>(job: Name, input: Jobs[Name][0]) {
    this.isWorkerUsed = true;
    return this.ask(job, input, { seconds: SECONDS });
  }

  /** Run the student's code, one action after another, and show what goes wrong. */
  attempt(task: () => Promise<void>): void {
    const { panel, queue } = this;
    this.queue = this.work(async () => {
      try {
        await queue;
        if (panel !== this.panel) return;
        await task();
        this.problem = undefined;
      } catch (error) {
        if (!(error instanceof JobError)) throw error;
        if (panel === this.panel) this.problem = error;
      }
    });
  }

  /** Earlier code may have changed anything in its Python, so new code gets a new one. */
  private renewWorker(): void {
    if (!this.isWorkerUsed) return;
    this.isWorkerUsed = false;
    this.solver.close();
    this.solver.start();
  }

  private run(): void {
    this.renewWorker();
    const panel = new (PANELS[this.doc.task as keyof typeof PANELS] ?? CheckPanel)(this, this.doc);
    this.panel = panel;
    this.ran = this.doc;
    this.problem = undefined;
    this.isFromLink = false;
    this.dataset.value = "";
    this.attempt(() => panel.start());
  }

  private type(source: string): void {
    const doc = { ...this.doc, source };
    this.lab?.save(doc);
    if (this.ran === this.doc) this.renewWorker();
    this.doc = doc;
  }

  private startTask(task: string, afresh: boolean): void {
    const starter = { task, source: this.config.tasks[task]?.starter ?? "" };
    this.load(this.lab?.switchTo((draft) => !afresh && draft.task === task) ?? starter);
  }

  protected override render() {
    const { doc, lab, panel, problem } = this;
    const tasks = Object.entries(this.config.tasks).map(
      ([name, { title }]) => [name, title] as const,
    );
    const [line, isWrong] = problem ? [problem.line, true] : (panel?.mark ?? []);
    const isCurrent = this.ran === doc;
    const runLabel = doc.task in PANELS ? "Run" : "Check";
    return html`${
      lab
        ? html`<div class="mm-toolbar"><div class="mm-row mm-choices">
            ${select("Exercise", tasks, doc.task, (task) => this.startTask(task, false))}
            ${button("Start over", () => this.startTask(doc.task, true))}</div>
          <div class="mm-row">${menu("Drafts", lab.renderDrafts(), () => lab.listDrafts())}${lab.renderShare()}</div>
          ${lab.renderFullScreen()}</div>`
        : nothing
    }
      ${this.renderNotice()}
      <div class="mm-code-columns"><div>
        <p class="mm-task">${this.config.tasks[doc.task]?.task}</p>
        <mm-editor .source=${doc.source} .line=${isCurrent ? line : 0} .isWrong=${isWrong}
          .onSource=${(source: string) => this.type(source)} .onRun=${() => this.run()}></mm-editor>
        <div class="mm-row mm-section mm-run">${button(runLabel, () => this.run(), true, "mm-primary")}
          ${this.isFromLink ? html`<strong>This code came in a link. Read it before you run it.</strong>` : nothing}
          ${this.renderStatus()}</div>
      </div>
      <div class="mm-results">
        ${panel && !isCurrent ? html`<p class="mm-hint mm-section">The code has changed since this run.</p>` : nothing}
        <div role="alert">${
          problem
            ? html`<p class="mm-error">${problem.line ? html`<b>Line ${problem.line}:</b> ` : ""}${problem.message}</p>`
            : nothing
        }</div>
        ${panel ? panel.render() : html`<p class="mm-hint mm-empty">Press ${runLabel}, or Ctrl+Enter in the editor, and the result appears here.</p>`}
        ${
          panel?.output
            ? html`<div class="mm-section"><p class="mm-label">Printed</p><pre class="mm-output" tabindex="0">${panel.output}</pre></div>`
            : nothing
        }
      </div></div>`;
  }
}

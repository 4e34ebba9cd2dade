import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { isEmbedded } from "../site/embedding";
import { type Solver, solver } from "../solver/client";
import { JobError, Stopped } from "../solver/messages";
import type { Jobs } from "../solver/protocol";
import { Answer } from "../state/answer";
import { button, notice } from "./controls";
import { PageElement } from "./element";
import { labAddress, makeLink } from "./links";

/** What the site's build tells every widget, in its `data-config`. */
export interface WidgetConfig {
  lab: boolean;
  /** Where the labs are; empty on a site without them. */
  labs: string;
  /** The release of the scripts that the page was built for. */
  release: string;
  /** A digest of the fence's options and body. */
  digest: string;
}

const FIRST_PATH = location.pathname;

/** The element of a fence. It takes over from a figure drawn at build time, and runs jobs. */
export abstract class Widget<Config extends WidgetConfig = WidgetConfig> extends PageElement {
  config!: Config;
  /** A message for the reader that belongs to no line of their text. */
  @state() notice = "";
  /** The text that the reader last copied. */
  @state() copied = "";
  solver: Solver = solver;
  private readonly answers: Pick<Answer<unknown, unknown>, "refresh" | "giveUp" | "retry">[] = [];
  private turns = Promise.resolve();
  private waitingTurns = 0;
  private tasks = 0;
  private followUp?: { act: () => void; isDue: () => unknown };

  /** Take over from the static figure, which is still in the element. */
  protected abstract begin(): void;

  override connectedCallback(): void {
    if (!this.config) {
      this.config = JSON.parse(this.dataset.config ?? "{}");
      // After a change of page in place, new pages may meet the scripts of an older release.
      if (this.config.release !== RELEASE && location.pathname !== FIRST_PATH) location.reload();
      this.removeAttribute("data-config");
      this.begin();
      this.replaceChildren();
    }
    super.connectedCallback();
    // Themes take single keys for shortcuts, and would leave the page in the middle of a word.
    this.listen(this, "keydown", (event: KeyboardEvent) => {
      // MkDocs' own theme heeds no modifier, and does not know an editor from the page.
      const isOurs =
        (event.target as HTMLElement).isContentEditable || !(event.ctrlKey || event.metaKey);
      if (event.key?.length === 1 && isOurs) event.stopPropagation();
    });
    this.watch(this.solver);
    // Outside a lab the page comes first: Python is only needed once the reader changes something.
    const load = () => this.solver.state === "idle" && this.solver.start();
    if (this.config.lab) load();
    else if (document.readyState === "complete") setTimeout(load);
    else this.listen(window, "load", load);
  }

  protected watch(solver: Solver): void {
    this.listen(solver, "change", () => this.requestUpdate());
    this.listen(solver, "download", () => this.tasks && this.requestUpdate());
  }

  protected override willUpdate(_changed: PropertyValues): void {
    for (const answer of this.answers) answer.refresh();
  }

  protected override updated(): void {
    this.reflectSolver();
    const { followUp } = this;
    if (!followUp?.isDue()) return;
    this.followUp = undefined;
    followUp.act();
  }

  /** Scroll or move the focus after the first update at which that `isDue`. The last call wins. */
  afterUpdate(act: () => void, isDue: () => unknown = () => true): void {
    this.followUp = { act, isDue };
    this.requestUpdate();
  }

  private reflectSolver(): void {
    const { state } = this.solver;
    this.dataset.solver = state === "ready" && this.tasks ? "busy" : state;
  }

  readonly ask: Solver["run"] = (job, input, options) =>
    this.solver.run(job, input, { owner: this, ...options });

  /** An answer that keeps itself up to date with its `input`, which is made from the state. */
  answerTo<Input, Output>(input: () => Input | undefined, ask: (input: Input) => Promise<Output>) {
    const answer = new Answer(input, ask, (task) => this.work(task));
    this.answers.push(answer);
    return answer;
  }

  /** An answer that keeps itself up to date by running one job. */
  jobAnswer<Name extends keyof Jobs>(job: Name, input: () => Jobs[Name][0] | undefined) {
    return this.answerTo(input, (given) => this.ask(job, given));
  }

  /** Queue a task for `work`. Queued tasks run in order, so each meets the state that the last left. */
  inTurn(task: () => Promise<void>): void {
    const earlier = this.turns;
    this.waitingTurns++;
    const done = this.work(() => earlier.then(task).finally(() => this.waitingTurns--));
    this.turns = new Promise((resolve) => done.finally(resolve));
  }

  /** Whether a change that the reader has made is still on its way. */
  get hasTurns(): boolean {
    return this.waitingTurns > 0;
  }

  /** Whether Undo must wait for a queued change, so as to take back that one and not an earlier. */
  get isEditing(): boolean {
    return this.hasTurns;
  }

  /** Be busy while a task runs, and tell the reader if it fails. */
  async work(task: () => Promise<void>): Promise<void> {
    this.tasks++;
    this.reflectSolver();
    this.requestUpdate();
    try {
      await task();
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      if (!(error instanceof Stopped)) this.notice = error.message;
    } finally {
      this.tasks--;
      this.requestUpdate();
    }
  }

  stop(): void {
    for (const answer of this.answers) answer.giveUp(new Stopped());
    this.solver.stop(this);
  }

  /** Ask again for all that was stopped, or failed. */
  tryAgain(): void {
    for (const answer of this.answers) answer.retry();
    this.requestUpdate();
  }

  /** Open a state in a lab. This is queued, so that a change still on its way goes along. */
  openInLab(lab: string, content: () => object | Promise<object>): void {
    this.inTurn(async () => {
      // A click on a real link lets the theme change pages without restarting Python.
      const link = document.createElement("a");
      const state = { ...(await content()), asks: true };
      link.href = await makeLink(labAddress(this.config.labs, lab), state);
      if (!this.isConnected) return;
      if (isEmbedded) link.target = "_blank";
      this.append(link);
      link.click();
      link.remove();
    });
  }

  /** A button that copies a text. Some frames, and pages without HTTPS, may not copy. */
  copyButton(label: string, text: string, ifRefused: () => void): TemplateResult {
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text);
        this.copied = text;
      } catch {
        ifRefused();
      }
    };
    return button(text && text === this.copied ? "Copied" : label, copy, !!text);
  }

  renderStatus(): TemplateResult {
    const { state, percent } = this.solver;
    let content: unknown = nothing;
    if (state === "failed") {
      content = html`<span class="mm-failed">Python could not load.</span>
        <button @click=${() => this.solver.start()}>Retry</button>`;
    } else if (state === "loading" && this.tasks) {
      const doing = percent < 100 ? "Loading" : "Starting";
      const progress = percent > 0 && percent < 100 ? ` ${percent}%` : "";
      content = html`<span class="mm-spinner"></span>${doing} ${this.solver.awaited}…${progress}`;
    } else if (this.tasks) {
      content = html`<span class="mm-late"><span class="mm-spinner"></span>Working…
        <button @click=${() => this.stop()}>Stop</button></span>`;
    }
    return html`<div class="mm-status" role=${state === "failed" ? "alert" : nothing}>${content}</div>`;
  }

  protected renderNotice(): TemplateResult {
    const dismiss = () => {
      this.notice = "";
    };
    return notice(this.notice, button("Dismiss", dismiss));
  }
}

/** The verdict on an exercise, and the student's own function step by step. */
import { html, nothing } from "lit";
import { button, summary } from "../common/controls";
import { renderStack } from "../search/code";
import type { CodeFigure } from "./figure";
import type { Check, CodeDoc, Panel, Stepping } from "./jobs";

export class CheckPanel implements Panel {
  private check?: Check;
  private stepping?: Stepping;
  private step = 0;

  constructor(
    private readonly figure: CodeFigure,
    private readonly doc: CodeDoc,
  ) {}

  private get exercise() {
    return { exercise: this.doc.task, source: this.doc.source };
  }

  get output(): string {
    return this.check?.output ?? "";
  }

  get mark(): [number, boolean] {
    if (this.stepping) return [this.stepping.drawing.steps[this.step]?.[2] ?? 0, false];
    return [this.check?.line ?? 0, true];
  }

  async start(): Promise<void> {
    this.check = await this.figure.runCode("check.run", this.exercise);
    this.figure.dataset.value = this.check.passed ? "passed" : "failed";
  }

  render() {
    const { check } = this;
    if (!check) return nothing;
    const stepThrough = () =>
      this.figure.attempt(async () => {
        this.stepping = await this.figure.runCode("check.step", {
          ...this.exercise,
          case: check.case ?? null,
        });
        this.step = 0;
      });
    const headline = check.passed
      ? ["✓ Passed", `right on all ${check.trees} trees`]
      : ["✗ Not yet"];
    return html`<div class="mm-verdict ${check.passed ? "mm-passed" : "mm-not-passed"}" role="status">
        ${summary(headline)}${check.passed ? nothing : html`<p>${check.diagnosis}</p>`}</div>
      ${check.call ? this.renderCase(check) : nothing}
      ${this.stepping ? this.renderSteps(this.stepping) : this.renderAnswer(check.drawing)}
      ${
        !this.stepping && (check.passed || check.call)
          ? html`<div class="mm-section">${button("Step through my code", stepThrough)}</div>`
          : nothing
      }`;
  }

  private renderCase({ call, expected, got }: Check) {
    return html`<dl class="mm-section mm-case"><dt>Smallest case</dt><dd>${call}</dd>
      <dt>Expected</dt><dd>${expected}</dd><dt>Returned</dt><dd>${got ?? "nothing"}</dd></dl>`;
  }

  private renderAnswer(drawing?: Stepping["drawing"]) {
    return drawing
      ? html`<mm-picture .drawing=${drawing} .step=${drawing.steps.length - 1}></mm-picture>`
      : nothing;
  }

  private renderSteps({ drawing }: Stepping) {
    const goTo = (step: number) => {
      this.step = step;
      this.figure.requestUpdate();
    };
    return html`<mm-picture .drawing=${drawing} .step=${this.step}></mm-picture>
      <mm-stepper .steps=${drawing.steps} .step=${this.step} .onStep=${goTo}></mm-stepper>
      ${renderStack(drawing.steps, this.step)}`;
  }
}

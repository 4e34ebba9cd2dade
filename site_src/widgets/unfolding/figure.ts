import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { button } from "../common/controls";
import { Widget, type WidgetConfig } from "../common/widget";

/** `<minimax-unfolding>`: a small game whose tree the reader unfolds, and backs up, by hand. */
@customElement("minimax-unfolding")
export class UnfoldingFigure extends Widget<WidgetConfig & { says: string[] }> {
  @state() private step = 0;
  private picture: Element | null = null;

  protected override begin(): void {
    this.picture = this.querySelector("svg");
  }

  protected override render() {
    const { step } = this;
    const { says } = this.config;
    const last = says.length - 1;
    const goOn = () => {
      this.step = (step + 1) % says.length;
    };
    const scrub = (event: Event) => {
      this.step = (event.target as HTMLInputElement).valueAsNumber;
    };
    const label = step === last ? "Again" : step ? "Next" : "Unfold";
    return html`<div class="mm-section"><p class="mm-say" aria-live="polite">${says[step]}</p>
      <div class="mm-steps">${button(label, goOn, true, "mm-primary")}
        <input type="range" aria-label="Step" max=${last} .value=${String(step)} @input=${scrub}></div></div>
      <div class="mm-canvas" style="--step:${step}" @click=${goOn}>${this.picture}</div>`;
  }
}

import { html, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { iconButton } from "../common/controls";
import { PageElement } from "../common/element";
import type { DrawnStep } from "../solver/protocol";

// Playing waits about as long as the sentence takes to read.
const PAUSE_MS = 500;
const MS_PER_LETTER = 18;

/** Forward, back, play and scrub, with the step's sentence. */
@customElement("mm-stepper")
export class Stepper extends PageElement {
  @property({ attribute: false }) steps: DrawnStep[] = [];
  @property({ attribute: false }) step = 0;
  @property({ attribute: false }) onStep: (step: number) => void = () => {};
  @state() private playing = false;
  private timer?: number;

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(this.closest(".mm-widget") ?? this, "keydown", (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).matches("textarea, select, [contenteditable]");
      const step = this.stepForKey(event);
      if (step === undefined || isTyping || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      this.go(step);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  private get last(): number {
    return this.steps.length - 1;
  }

  /** Where a key leads. Page Up and Page Down, a presenter's clicker, work in the whole widget. */
  private stepForKey({ key, target }: KeyboardEvent): number | undefined {
    const [back, forward] = [this.step - 1, this.step + 1];
    if (key === "PageUp") return back;
    if (key === "PageDown") return forward;
    if (!this.contains(target as Node)) return undefined;
    return { ArrowLeft: back, ArrowRight: forward, Home: 0, End: this.last }[key];
  }

  private go(step: number): void {
    this.playing = false;
    this.onStep(Math.max(0, Math.min(this.last, step)));
  }

  private play(): void {
    if (this.step === this.last) this.onStep(0);
    this.playing = true;
  }

  protected override willUpdate(changed: PropertyValues): void {
    // As many steps as before are those that an abridged picture lacked, which Play has asked for.
    const isAnother = changed.has("steps") && changed.get("steps")?.length !== this.steps.length;
    if (isAnother || (changed.has("step") && this.step === this.last)) this.playing = false;
  }

  protected override updated(changed: PropertyValues): void {
    if (!["step", "steps", "playing"].some((name) => changed.has(name))) return;
    clearTimeout(this.timer);
    // A step with no sentence has not arrived yet.
    const say = this.steps[this.step]?.say;
    if (!this.playing || !say) return;
    const wait = PAUSE_MS + MS_PER_LETTER * say.length;
    this.timer = setTimeout(() => this.onStep(this.step + 1), wait);
  }

  protected override render() {
    const { step, last } = this;
    const scrub = (event: Event) => this.go((event.target as HTMLInputElement).valueAsNumber);
    const playOrPause = this.playing
      ? iconButton("pause", "Pause", () => this.go(step))
      : iconButton("play", "Play", () => this.play());
    return html`<div class="mm-steps" role="group" aria-label="Steps">
        <div class="mm-group">
          ${iconButton("first", "First step", () => this.go(0), step > 0)}
          ${iconButton("back", "Previous step", () => this.go(step - 1), step > 0)}
          ${playOrPause}
          ${iconButton("forward", "Next step", () => this.go(step + 1), step < last)}
          ${iconButton("last", "Last step", () => this.go(last), step < last)}
        </div>
        <input type="range" aria-label="Step" min="0" max=${last} .value=${live(String(step))}
          aria-valuetext="${step} of ${last}" @input=${scrub}>
      </div>
      <p class="mm-say" aria-live="polite" aria-atomic="true">${this.steps[step]?.say}</p>`;
  }
}

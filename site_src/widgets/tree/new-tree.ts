/**
 * Copying a tree by hand: first its shape, then a row of values for its blank leaves.
 *
 * One text field takes both, and never waits for Python, so no key is lost however fast they come.
 * The row is only a way of typing: each key's result is in the document's text.
 */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { button } from "../common/controls";
import { isEmbedded } from "../site/embedding";
import { JobError } from "../solver/messages";
import type { BlankView, FilledRow } from "../solver/protocol";
import { Guide } from "./guide";
import { isTouchScreen, renderKeypad, typeInto } from "./keypad";
import type { TreeSession } from "./session";

interface Entry {
  stage: "shape" | "leaves";
  /** The document's text as this entry found or left it. Any other ends the entry. */
  text: string;
  welcome?: string;
  shape: string;
  shapeFault?: string;
  /** The text whose blanks the row fills; missing until the shape is drawn. */
  base?: string;
  row: string;
  caret: number;
  filling?: FilledRow;
  /** The last key was Enter, which ends the entry if it turns out that no leaf is left. */
  isEnding?: boolean;
  /** A leaf was picked on the picture. Space then moves on as Enter does, and adds no word. */
  isMending?: boolean;
}

const WORD = /[^\s,;[\](){}]+/g;
// Numbers in at most one pair of brackets. Further brackets, words and indents give a tree's shape.
const ROW = /^[[({]?(?:[^[\](){}\p{L}\n]|inf|[ex]|\n(?![ \t]))*[\])}]?$/iu;

let panels = 0;

export class NewTree {
  private entry?: Entry;
  private fills = 0;
  private panel: HTMLElement | null = null;
  private readonly hintId = `mm-new-tree-hint-${++panels}`;
  private readonly resizes = new ResizeObserver(() => this.keepInView());

  readonly guide: Guide;

  constructor(private readonly figure: TreeSession) {
    this.guide = new Guide(figure);
  }

  private get blanks(): BlankView | undefined {
    const { view } = this.figure;
    return view.kind === "blanks" ? view : undefined;
  }

  /** Any tree with blank leaves that a row can fill gets one, wherever it came from. */
  get isOpen(): boolean {
    return !!this.entry || (!!this.blanks?.rowLeaves.length && !this.figure.problem);
  }

  get awaitsShape(): boolean {
    return !!this.entry && this.entry.base === undefined;
  }

  get currentLeaf(): string | undefined {
    if (!this.isOpen || this.awaitsShape) return undefined;
    const filling = this.entry?.filling;
    return filling ? (filling.path ?? undefined) : this.blanks?.firstBlank;
  }

  private get field(): HTMLInputElement | null {
    return this.figure.querySelector(".mm-new-tree input");
  }

  async askShape(welcome?: string): Promise<void> {
    const { figure } = this;
    this.entry = { stage: "shape", text: figure.state.text, welcome, shape: "", row: "", caret: 0 };
    figure.selected = undefined;
    figure.requestUpdate();
    await figure.updateComplete;
    this.field?.focus({ preventScroll: true });
    this.keepInView();
  }

  /** Whether a text that is pasted into a field is a tree of its own, and the field is this one. */
  declines(field: Element, pasted: string): boolean {
    return field === this.field && !ROW.test(pasted);
  }

  /** Select a leaf's word in the row, so that typing replaces it. False if it has none there. */
  pick(path: string, typed?: string): boolean {
    const { field } = this;
    const place = this.placeOf(path);
    if (!field || place < 0) return false;
    const missing = place + 1 - (field.value.match(WORD)?.length ?? 0);
    // The leaves on the way to it are passed over.
    if (missing > 0) field.value = `${field.value.trimEnd()}${" ?".repeat(missing)}`.trimStart();
    this.selectWord([...field.value.matchAll(WORD)][place]);
    if (typed) typeInto(field, typed);
    return true;
  }

  /** The number of a leaf's word in the row, or -1. */
  placeOf(path?: string): number {
    if (path === undefined || !this.isOpen || this.awaitsShape) return -1;
    return (this.entry?.filling?.leaves ?? this.blanks?.rowLeaves ?? []).indexOf(path);
  }

  private selectWord(word?: RegExpExecArray): void {
    const { field } = this;
    if (!field || !word) return;
    field.focus({ preventScroll: true });
    field.setSelectionRange(word.index, word.index + word[0].length);
    this.onInput(field);
    this.started().isMending = true;
  }

  /** After a press on a button such as Add child, the next number still goes to the row. */
  onStrayKey(event: KeyboardEvent): void {
    const isNumber = /^[-\d]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (isNumber && (event.target as Element).matches("button, summary")) this.field?.focus();
  }

  /** Pressing New tree commits a leaf that was being changed, and that edit arrives later. */
  outlastEdit(): void {
    if (this.entry && this.awaitsShape) this.entry.text = this.figure.state.text;
  }

  /** Call before each update of the figure. */
  followText(): void {
    if (this.entry?.text !== this.figure.state.text) this.entry = undefined;
  }

  /** Call after each update of the figure. */
  afterUpdate(): void {
    const panel = this.figure.querySelector<HTMLElement>(".mm-new-tree");
    if (panel === this.panel) return;
    this.panel = panel;
    this.resizes.disconnect();
    if (!panel?.parentElement) return;
    this.resizes.observe(panel.parentElement);
    // After a reload the typing goes on. An embed must not take the focus from the page around it.
    if (document.activeElement === document.body && this.figure.lab && !isEmbedded) {
      this.field?.focus({ preventScroll: true });
    }
  }

  /** The keypad stays at the foot of the screen, under the thumbs, as the picture changes size. */
  private keepInView(): void {
    if (!this.panel?.contains(document.activeElement)) return;
    this.panel.scrollIntoView({ block: isTouchScreen() ? "end" : "nearest", behavior: "instant" });
  }

  private started(): Entry {
    const { state, shown } = this.figure;
    const row = this.blanks?.row ?? "";
    this.entry ??= {
      stage: "leaves",
      text: state.text,
      base: shown.text,
      shape: "",
      row,
      caret: 0,
    };
    return this.entry;
  }

  private onInput(field: HTMLInputElement): void {
    const entry = this.started();
    if (entry.stage === "shape") {
      entry.shape = field.value;
      entry.shapeFault = undefined;
      this.figure.requestUpdate();
      return;
    }
    entry.row = field.value;
    entry.caret = field.selectionEnd ?? field.value.length;
    entry.isEnding = false;
    this.fill(entry);
  }

  private onCaretMove(field: HTMLInputElement): void {
    const { stage = "leaves", caret = field.value.length } = this.entry ?? {};
    if (!this.isOpen || stage !== "leaves" || caret === field.selectionEnd) return;
    this.onInput(field);
    this.started().isMending = false;
  }

  private onKey(event: KeyboardEvent): void {
    const isShape = this.entry?.stage === "shape";
    if (event.key === "Enter" && !event.isComposing) {
      if (isShape) this.draw();
      else this.nextLeaf();
    } else if (/^[ ,]$/.test(event.key) && this.entry?.isMending) {
      event.preventDefault();
      this.nextLeaf(false);
    } else if (event.key === "Escape" && isShape) {
      event.stopPropagation();
      this.close();
    }
  }

  private draw(): void {
    const { figure } = this;
    const entry = this.started();
    entry.stage = "leaves";
    entry.shapeFault = undefined;
    this.field?.focus({ preventScroll: true });
    figure.work(async () => {
      try {
        const { text } = await figure.ask("tree.blank", { shape: entry.shape });
        if (entry !== this.entry) return;
        entry.text = entry.base = text;
        this.guide.stayThrough(() => figure.open(text, {}, "new"));
        this.fill(entry);
      } catch (error) {
        if (!(error instanceof JobError)) throw error;
        // Leaves that were typed meanwhile stay in the row, for when the shape is mended.
        entry.stage = "shape";
        entry.shapeFault = error.message;
      }
    });
  }

  private nextLeaf(mayEnd = true): void {
    const { field } = this;
    const entry = this.started();
    const passedOver = [...entry.row.matchAll(WORD)].find(
      (word) => word[0] === "?" && word.index > entry.caret,
    );
    if (passedOver) {
      this.selectWord(passedOver);
      return;
    }
    entry.isMending = false;
    field?.setSelectionRange(entry.row.length, entry.row.length);
    typeInto(field, /\S$/.test(entry.row) ? " " : "");
    entry.isEnding = mayEnd;
  }

  private fill(entry: Entry): void {
    const { figure } = this;
    const turn = ++this.fills;
    figure.inTurn(async () => {
      const { base, row, caret } = entry;
      // Of the keys that come while one is filled in, only the last needs a job.
      if (base === undefined || turn !== this.fills) return;
      const { settings } = figure.state;
      const filling = await figure.ask("tree.fill", { settings, text: base, row, caret });
      if (entry !== this.entry) return;
      entry.filling = filling;
      if (filling.text !== entry.text) {
        entry.text = filling.text;
        figure.selected = undefined;
        figure.change({ text: filling.text, step: null }, "typing");
      }
      if (entry.isEnding && filling.isComplete && row === entry.row) this.close();
    });
  }

  private close(): void {
    const { figure } = this;
    if (this.panel?.contains(document.activeElement)) {
      figure.querySelector<SVGElement>("[data-node][tabindex]")?.focus({ preventScroll: true });
      figure.querySelector(".mm-head")?.scrollIntoView({ block: "nearest" });
    }
    this.entry = undefined;
    figure.requestUpdate();
  }

  render(): unknown {
    if (!this.isOpen) return nothing;
    const { entry } = this;
    const isShape = entry?.stage === "shape";
    const fault = isShape ? entry.shapeFault : entry?.filling?.fault;
    const withField = (handle: (field: HTMLInputElement) => void) => (event: Event) =>
      handle(event.target as HTMLInputElement);
    const onCaretMove = withField((field) => this.onCaretMove(field));
    return html`<div class="mm-new-tree" role="group" aria-label="Copying a tree">
      ${isShape && entry.welcome ? html`<p class="mm-welcome" role="alert">${entry.welcome}</p>` : nothing}
      <div class="mm-prompt">
        <label for="${this.hintId}-field">${isShape ? "Children at each level" : "Leaves from left to right"}</label>
        <p id=${this.hintId} class="mm-hint ${fault ? "mm-failed" : ""}" aria-live="polite">${fault || this.hint()}</p>
      </div>
      <div class="mm-row">
        <input id="${this.hintId}-field" .value=${live((isShape ? entry.shape : (entry ?? this.blanks)?.row) ?? "")}
          placeholder=${isShape ? (isTouchScreen() ? "2 / 3 2" : "3, 2, 2") : ""} inputmode=${isTouchScreen() ? "none" : nothing}
          autocomplete="off" autocapitalize="off" spellcheck="false"
          aria-describedby=${this.hintId} aria-invalid=${!!fault}
          @input=${withField((field) => this.onInput(field))} @keyup=${onCaretMove} @click=${onCaretMove}
          @keydown=${(event: KeyboardEvent) => this.onKey(event)}>
        ${this.renderButtons(isShape)}
      </div>
      ${
        isTouchScreen()
          ? renderKeypad(
              () => this.field,
              isShape,
              () => this.nextLeaf(),
            )
          : nothing
      }</div>`;
  }

  private hint(): string {
    const { entry } = this;
    if (entry?.stage === "shape" && isTouchScreen())
      return "From the top. Give a level one number for all its nodes, or one for each. A leaf has 0.";
    if (entry?.stage === "shape")
      return "From the top: 3, 2, 2 makes 12 leaves. If nodes differ, give each its own number, with / between levels: 2\u00a0/\u00a03\u00a02. A leaf has 0.";
    if (entry?.filling?.isComplete) return "Every leaf is in. Check them against your figure.";
    if (entry?.filling?.path === null) return "Select an empty leaf to type its value.";
    return isTouchScreen()
      ? "The ringed leaf takes what you type."
      : "Space or Enter moves on, and Backspace goes back.";
  }

  private renderButtons(isShape: boolean): TemplateResult {
    if (isShape) {
      return html`${button("Draw", () => this.draw(), true, "mm-primary")}${button("Cancel", () => this.close())}`;
    }
    return button("Done", () => this.nextLeaf(), !!this.entry?.filling?.isComplete, "mm-primary");
  }
}

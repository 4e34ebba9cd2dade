import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { button } from "../common/controls";
import { PageElement } from "../common/element";
import type { InputProblem, TextMark } from "../solver/protocol";
import { withPlainLines } from "../state/plain";
import type { Change } from "../state/store";

const LINE_PIXELS = 22;
const NUMBERED_LINES = 40;
// A text area takes seconds to lay out a hundred thousand lines, and the page waits for it.
const MOST_LINES = 5000;
const MANY_LINES = 200;
const LONGEST_WRAPPED = 2000;
const LETTERS_IN_A_ROW = 30;
const MARK_CLASSES = { leaf: "mm-read-leaf", node: "", passed: "mm-passed-over" };
let boxes = 0;

/** A plain text area with line numbers, marks on what was read, and an error shown at its line. */
@customElement("mm-text-box")
export class TextBox extends PageElement {
  @property({ attribute: false }) text = "";
  @property({ attribute: false }) problem?: InputProblem;
  /** The marks of this very text, once they have come. */
  @property({ attribute: false }) marks?: TextMark[];
  /** The path of the node whose text is lit. */
  @property({ attribute: false }) pointedAt?: string;
  /** The text is one of the lab's examples, so a paste takes its place. */
  @property({ attribute: false }) isSample = false;
  @property({ attribute: false }) onText: (text: string, how: Change) => void = () => {};
  @property({ attribute: false }) onPastedAlone: (text: string, before: string) => void = () => {};
  @state() private scrolled = 0;
  @state() private scrolledAcross = 0;
  @state() private showsLongText = false;
  private readonly errorId = `mm-text-error-${++boxes}`;
  private lineCount = 1;
  private replacesAll = false;
  private typed?: string;
  /** The last paste, and the text before and after it. */
  private pasted?: { alone: string; before: string; whole: string };

  private get area(): HTMLTextAreaElement {
    return this.querySelector("textarea") as HTMLTextAreaElement;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("text")) this.lineCount = this.text.split("\n").length;
  }

  protected override updated(changed: PropertyValues): void {
    const isOutdated =
      changed.has("showsLongText") || (changed.has("text") && this.text !== this.typed);
    if (this.isHidden) this.area.value = "";
    else if (isOutdated) this.area.value = this.text;
    if (changed.has("text")) this.typed = undefined;
    if (changed.has("problem") && this.problem?.line && document.activeElement !== this.area) {
      this.area.scrollTop = (this.problem.line - 3) * LINE_PIXELS;
    }
    if (changed.has("pointedAt") && document.activeElement !== this.area) this.revealLit();
  }

  private revealLit(): void {
    const { area } = this;
    const lit = this.querySelector<HTMLElement>(".mm-pointed-at");
    if (!lit) return;
    const [left, top] = [lit.offsetLeft - area.scrollLeft, lit.offsetTop - area.scrollTop];
    if (left < 0 || left + lit.offsetWidth > area.clientWidth)
      area.scrollLeft = lit.offsetLeft - area.clientWidth / 2;
    if (top < 0 || top + LINE_PIXELS > area.clientHeight)
      area.scrollTop = lit.offsetTop - area.clientHeight / 2;
  }

  private get isHidden(): boolean {
    return this.lineCount > MOST_LINES && !this.showsLongText;
  }

  /** A text of one line wraps. In others the lines must keep to their numbers and indents. */
  private get isWrapped(): boolean {
    return this.lineCount === 1 && this.text.length <= LONGEST_WRAPPED;
  }

  private onInput(event: Event): void {
    const isPasted = /Paste|Drop/.test((event as InputEvent).inputType ?? "");
    this.typed = this.area.value;
    this.onText(this.typed, this.replacesAll ? "new" : isPasted ? "edit" : "typing");
    // The caret ends up after a long last line, which would hide how every line begins.
    if (isPasted && this.replacesAll) requestAnimationFrame(() => this.area.scrollTo({ left: 0 }));
    // An insertion of several lines may come as one input for each.
    this.replacesAll = false;
  }

  private onPaste(event: ClipboardEvent): void {
    const { value, selectionStart: start, selectionEnd: end } = this.area;
    const alone = withPlainLines(event.clipboardData?.getData("text/plain") ?? "");
    if (!alone.trim()) return;
    if (this.isSample && start === end) this.area.select();
    this.pasted = { alone, before: value, whole: value.slice(0, start) + alone + value.slice(end) };
  }

  /** A whole tree that was pasted into another spoils both. */
  private renderPastedAlone(): unknown {
    const { pasted, text, onPastedAlone } = this;
    if (!this.problem || pasted?.whole !== text || pasted.alone === text) return nothing;
    const open = () => onPastedAlone(pasted.alone, pasted.before);
    return html`<div class="mm-remedies">${button("Open only what I pasted", open, true, "mm-primary")}</div>`;
  }

  /** The browser's own insertion slows down with every line. */
  private onInsert(event: InputEvent): void {
    const { value, selectionStart, selectionEnd } = this.area;
    this.replacesAll = this.isHidden || (!!value && selectionEnd - selectionStart === value.length);
    const pasted = withPlainLines(event.data ?? "");
    if (pasted.split("\n", MANY_LINES).length < MANY_LINES) return;
    event.preventDefault();
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    this.onText(text, this.replacesAll ? "new" : "edit");
  }

  /** A new line starts as far in as the last, which is what an outline needs. */
  private onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    const { value, selectionStart: start, selectionEnd: end } = this.area;
    const indent = /^[ \t]*/.exec(value.slice(value.lastIndexOf("\n", start - 1) + 1, start))?.[0];
    if (!indent) return;
    event.preventDefault();
    this.replacesAll = false;
    this.area.setRangeText(`\n${indent}`, start, end, "end");
    this.area.blur(); // focusing again scrolls to the caret
    this.area.focus();
    this.onInput(event);
  }

  private async showPlace({ line, column }: InputProblem): Promise<void> {
    this.showsLongText ||= this.isHidden;
    await this.updateComplete;
    const before = this.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.area.setSelectionRange(before + column - 1, before + column);
    this.area.focus();
    this.area.scrollTop = (line - 3) * LINE_PIXELS;
  }

  /** A copy of the text in clear ink, which lies over the text area and tints its marked parts. */
  private renderMarked(marks: TextMark[]): unknown {
    const { pointedAt } = this;
    const characters = [...this.text];
    const part = (start: number, end: number) => characters.slice(start, end).join("");
    const isLit = (path: string) => pointedAt === "" || `${path}.`.startsWith(`${pointedAt}.`);
    return marks.map(({ start, end, kind, paths }, place) => {
      const classes = `${MARK_CLASSES[kind]} ${paths.some(isLit) ? "mm-pointed-at" : ""}`;
      return html`${part(marks[place - 1]?.end ?? 0, start)}<span class=${classes}>${part(start, end)}</span>`;
    });
  }

  private renderMarks(): unknown {
    const { marks = [], pointedAt, scrolled, scrolledAcross, problem, text } = this;
    const slip = this.isWrapped && problem?.line && !problem.isQuestion ? problem.column : 0;
    if (!(marks.length || slip) || this.isHidden) return nothing;
    // What follows the last mark decides where a row wraps.
    const rest = (start = 0) => (this.isWrapped ? [...text].slice(start).join("") : "");
    const marked = slip
      ? html`${[...text].slice(0, slip - 1).join("")}<span class="mm-slip">${[...text][slip - 1] ?? " "}</span>${rest(slip)}`
      : guard([marks, pointedAt], () => [this.renderMarked(marks), rest(marks.at(-1)?.end)]);
    return html`<div class="mm-text-marks" inert><div style="translate:${-scrolledAcross}px ${-scrolled}px">${marked}</div></div>`;
  }

  protected override render() {
    const { problem, scrolled, isHidden, isWrapped } = this;
    const rows = isWrapped ? Math.ceil(this.text.length / LETTERS_IN_A_ROW) : this.lineCount + 1;
    const error = problem?.isQuestion ? undefined : problem;
    const hasBand = !isHidden && !isWrapped && (error || this.lineCount > 1);
    const showAll = () => {
      this.showsLongText = true;
    };
    const first = Math.floor(scrolled / LINE_PIXELS);
    const count = Math.max(0, Math.min(NUMBERED_LINES, (isHidden ? 0 : this.lineCount) - first));
    const numbers = Array.from({ length: count }, (_, place) => first + place + 1).join("\n");
    const top = (line: number) => `translate:0 ${line * LINE_PIXELS - scrolled}px`;
    const onScroll = () => {
      this.scrolled = this.area.scrollTop;
      this.scrolledAcross = this.area.scrollLeft;
    };
    return html`<div class="mm-editor" style="--digits:${String(this.lineCount).length}">
        ${problem?.line && hasBand ? html`<div class=${error ? "mm-bad-line" : "mm-asked-line"} style=${top(problem.line - 1)}></div>` : nothing}
        <div class="mm-numbers" aria-hidden="true" style=${top(first)}>${numbers}</div>
        <textarea aria-label="Tree text" wrap=${isWrapped ? "soft" : "off"} spellcheck="false" autocapitalize="off"
          autocomplete="off" rows=${Math.max(3, Math.min(9, rows))}
          aria-invalid=${!!error} aria-describedby=${this.errorId}
          placeholder=${isHidden ? "This text is long, so it is put away.\nType or paste to start a new tree." : "[[3, 5], [2, 9]]"}
          @paste=${this.onPaste} @beforeinput=${this.onInsert} @input=${this.onInput} @keydown=${this.onKey} @scroll=${onScroll}></textarea>
        ${this.renderMarks()}
      </div>
      ${isHidden ? button(`Show all ${this.lineCount.toLocaleString("en")} lines`, showAll) : nothing}
      <div id=${this.errorId} role="alert">${
        error
          ? html`<p class="mm-error">${
              error.line
                ? html`<button class="mm-link" @click=${() => this.showPlace(error)}
                    >Line ${error.line}, column ${error.column}:</button> `
                : nothing
            }${error.message}</p>`
          : nothing
      }</div>${this.renderPastedAlone()}`;
  }
}

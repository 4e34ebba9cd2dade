/** Opens a file that is picked, dropped or pasted. A file that holds no tree changes nothing. */
import { html, nothing, type TemplateResult } from "lit";
import { button } from "../common/controls";
import { isPicture, readFile } from "../common/files";
import { comeIntoView } from "../common/reveal";
import { JobError, Stopped } from "../solver/messages";
import type { InputProblem } from "../solver/protocol";
import type { NewTree } from "./new-tree";
import { renderOffers } from "./reading";
import type { TreeSession } from "./session";
import { opened, type TreeState } from "./state";

const GUIDE_WELCOME = "Copy the tree in your picture: first its shape, then its leaves.";
const NO_GUIDE_WELCOME =
  "That file cannot be shown here. Paste a screenshot of its tree, or copy the tree as you see it.";

/** A file that was not opened, and why. */
interface Refusal {
  name: string;
  /** The file's text, which is missing if the file could not be decoded. */
  text?: string;
  problem: InputProblem;
  /** The reader's work at that time. The refusal is shown until its text changes. */
  work: TreeState;
}

export class FileOpener {
  private refusal?: Refusal;

  constructor(
    private readonly figure: TreeSession,
    private readonly newTree: NewTree,
  ) {}

  /**
   * Opens a pasted file or text. The clipboard may hold both: office programs add a picture of the
   * copied text, and file managers add the name of the copied file.
   */
  onPaste(event: ClipboardEvent): void {
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain").trim();
    const { target } = event;
    const field = target instanceof Element && target.closest("input, textarea");
    if (file && (!text || text.endsWith(file.name))) {
      event.preventDefault();
      this.open(file);
    } else if (text && (!field || this.newTree.declines(field, text))) {
      event.preventDefault();
      this.open(new File([event.clipboardData?.getData("text/plain") ?? ""], "The pasted text"));
    }
  }

  open(file: File): void {
    const { figure } = this;
    this.refusal = undefined;
    figure.work(async () => {
      if (isPicture(file)) return this.openPicture(file);
      comeIntoView(figure);
      let text: string | undefined;
      try {
        text = await readFile(figure, file, "tree.decode");
        const [changes, how] = opened(text, {}, "new");
        const question = figure.question({ ...figure.state, ...changes });
        const view = await figure.ask("tree.view", question);
        figure.change(changes, how);
        figure.picture.give(view, question);
      } catch (problem) {
        if (!(problem instanceof JobError) || problem instanceof Stopped) throw problem;
        if (text && (await this.mayHoldTree(text, problem))) figure.open(text, {}, "new");
        else this.refusal = { name: file.name, text, problem, work: figure.state };
      }
    });
  }

  private async openPicture(file: File): Promise<void> {
    const { newTree } = this;
    const isShown = await newTree.guide.show(file);
    comeIntoView(this.figure);
    // A tree that is half copied goes on, beside its picture.
    if (isShown && newTree.isOpen && !newTree.awaitsShape) return;
    await newTree.askShape(isShown ? GUIDE_WELCOME : NO_GUIDE_WELCOME);
  }

  /** Whether an answer, another reading or a run may yet give a tree. */
  private async mayHoldTree(text: string, { isQuestion, offers }: InputProblem): Promise<boolean> {
    if (isQuestion || offers.some(({ picture }) => picture)) return true;
    return this.figure.ask("tree.isProgram", { text });
  }

  renderRefusal(): unknown {
    if (this.refusal?.work.text !== this.figure.state.text) this.refusal = undefined;
    if (!this.refusal) return nothing;
    const { name, text, problem } = this.refusal;
    const dismiss = () => {
      this.refusal = undefined;
      this.figure.requestUpdate();
    };
    return html`<div class="mm-notice mm-refusal" role="alert">
      <span><strong>${name} was not opened.</strong>
        ${problem.line ? `Line ${problem.line}: ` : ""}${problem.message}</span>
      <div class="mm-row">${text ? this.renderWaysIn(text, problem) : nothing}${button("Dismiss", dismiss)}</div></div>`;
  }

  private renderWaysIn(text: string, { offers }: InputProblem): TemplateResult {
    const open = (format?: string) => this.figure.open(text, format ? { format } : {}, "new");
    return html`${renderOffers(offers, ({ format }) => open(format))}${button("Edit its text", () => open())}`;
  }
}

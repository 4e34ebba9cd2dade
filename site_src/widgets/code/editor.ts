import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { customElement, property } from "lit/decorators.js";
import { PageElement } from "../common/element";

/** A Python editor, with one line picked out as running or as wrong. */
@customElement("mm-editor")
export class Editor extends PageElement {
  @property({ attribute: false }) source = "";
  @property({ attribute: false }) line = 0;
  @property({ attribute: false }) isWrong = false;
  @property({ attribute: false }) onSource: (source: string) => void = () => {};
  @property({ attribute: false }) onRun: () => void = () => {};
  private view?: EditorView;
  private readonly marked = new Compartment();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.view?.destroy();
  }

  private newState(): EditorState {
    const run = () => {
      this.onRun();
      return true;
    };
    return EditorState.create({
      doc: this.source,
      extensions: [
        lineNumbers(),
        history(),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
        EditorView.updateListener.of(
          (update) => update.docChanged && this.onSource(update.state.doc.toString()),
        ),
        this.marked.of([]),
      ],
    });
  }

  protected override updated(): void {
    this.view ??= new EditorView({ state: this.newState(), parent: this });
    const { view, line } = this;
    if (view.state.doc.toString() !== this.source) view.setState(this.newState());
    const { doc } = view.state;
    const style = Decoration.line({ class: this.isWrong ? "mm-wrong-line" : "mm-running-line" });
    const marks = line > 0 && line <= doc.lines ? [style.range(doc.line(line).from)] : [];
    view.dispatch({
      effects: this.marked.reconfigure(EditorView.decorations.of(Decoration.set(marks))),
    });
    if (!marks[0]) return;
    // Scroll the editor alone: the page must stay where the reader is stepping.
    const { top, bottom } = view.lineBlockAt(marks[0].from);
    const box = view.scrollDOM;
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
      box.scrollTop = top - box.clientHeight / 2;
    }
  }
}

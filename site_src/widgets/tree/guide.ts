/** A reader's picture of a tree, shown for them to copy. It is never read, stored or sent. */
import { html, nothing } from "lit";
import { button, toggle } from "../common/controls";
import type { TreeSession } from "./session";

export class Guide {
  private address = "";
  private isEnlarged = false;
  /** The document that it stands beside. */
  private document?: object;

  constructor(private readonly figure: TreeSession) {}

  get isShown(): boolean {
    return !!this.address && this.document === this.figure.store.document;
  }

  /** Show a file, and return false if the browser cannot, as with a PDF. */
  async show(file: File): Promise<boolean> {
    const image = new Image();
    image.src = URL.createObjectURL(file);
    try {
      await image.decode();
    } catch {
      URL.revokeObjectURL(image.src);
      return false;
    }
    this.close();
    this.address = image.src;
    this.document = this.figure.store.document;
    return true;
  }

  /** Stay beside the document that `open` opens. */
  stayThrough(open: () => void): void {
    const { isShown } = this;
    open();
    if (isShown) this.document = this.figure.store.document;
  }

  close(): void {
    URL.revokeObjectURL(this.address);
    this.address = "";
    this.isEnlarged = false;
    this.figure.requestUpdate();
  }

  render(): unknown {
    if (!this.isShown) return nothing;
    const enlarge = (on: boolean) => {
      this.isEnlarged = on;
      this.figure.requestUpdate();
    };
    return html`<div class="mm-section mm-copied" role="group" aria-label="Your picture">
      <div class="mm-row"><p class="mm-hint mm-grow">It stays on this device.</p>
        ${toggle("Enlarge", this.isEnlarged, enlarge)}${button("Close", () => this.close())}</div>
      <div class="mm-rows ${this.isEnlarged ? "mm-enlarged" : ""}" tabindex="0">
        <img src=${this.address} alt="The tree to copy"></div></div>`;
  }
}

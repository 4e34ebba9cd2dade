/** A lab's drafts, in a menu: each can be opened, named and deleted. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Draft } from "../state/drafts";
import type { Panelled } from "../state/kind";
import type { Store } from "../state/store";
import { button, iconButton, menuItem } from "./controls";
import { comeIntoView } from "./reveal";
import type { Widget } from "./widget";

const LONGEST_NAME = 80;
const GONE = "That draft has been deleted in another tab.";

export class DraftList<State extends Panelled> {
  private listed: Draft<State>[] = [];
  /** These keep their rows while the menu is open, so that each can be brought back. */
  private readonly deleted = new Set<Draft<State>>();
  private naming?: string;

  constructor(
    private readonly host: Widget,
    private readonly store: Store<State>,
  ) {}

  /** Read the drafts afresh when the menu that holds the list opens. */
  readonly onToggle = (isOpen: boolean): void => {
    this.listed = isOpen ? (this.store.drafts?.all() ?? []) : [];
    this.deleted.clear();
    this.naming = undefined;
    this.host.requestUpdate();
  };

  render(): TemplateResult {
    if (!this.listed.length) return html`<p class="mm-label">No drafts yet</p>`;
    const row = (draft: Draft<State>) => html`<li data-draft=${draft.key}
      aria-current=${this.isOpen(draft) ? "true" : nothing}>${this.renderDraft(draft)}</li>`;
    const rows = repeat(this.listed, ({ key }) => key, row);
    return html`<p class="mm-label">Your drafts</p><ul class="mm-drafts">${rows}</ul>`;
  }

  private isOpen(draft: Draft<State>): boolean {
    return draft.key === this.store.draftKey && !this.deleted.has(draft);
  }

  private renderDraft(draft: Draft<State>): TemplateResult {
    const { kind } = this.store;
    const preview = (kind.preview ?? kind.text)(draft.content).slice(0, 200).replace(/\s+/g, " ");
    const title = draft.name ?? (preview.trim() || "(empty)");
    if (this.deleted.has(draft)) {
      return html`<span class="mm-hint" role="status">Deleted ${title}</span>
        ${button("Bring back", () => this.bringBack(draft))}`;
    }
    if (this.naming === draft.key) return this.renderNameField(draft, preview);
    const when = new Date(new Date(draft.saved).getTime() || 0);
    return html`<div>${menuItem(title, () => this.open(draft))}
        <p class="mm-hint"><time datetime=${when.toJSON()}>${showTime(when)}</time>${this.isOpen(draft) ? " · open now" : nothing}${draft.name ? ` · ${preview}` : nothing}</p></div>
      ${iconButton("rename", "Name this draft", () => this.startNaming(draft))}
      ${iconButton("bin", "Delete this draft", () => this.delete(draft))}`;
  }

  private renderNameField(draft: Draft<State>, preview: string): TemplateResult {
    const commit = (event: Event) => {
      const name = (event.target as HTMLInputElement).value.trim();
      if (this.naming !== draft.key) return;
      this.naming = undefined;
      if (this.store.drafts?.rename(draft.key, name)) draft.name = name || undefined;
      else if (!this.store.drafts?.read(draft.key)) this.host.notice = GONE;
      else this.host.notice = "The name was not saved, as your browser's storage is full.";
      if (event.type === "blur") this.host.requestUpdate();
      else this.focusRow(draft);
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Enter" && !event.isComposing) {
        event.preventDefault();
        commit(event);
      } else if (event.key === "Escape") {
        event.stopPropagation(); // the menu stays open
        this.naming = undefined;
        this.focusRow(draft);
      }
    };
    return html`<input aria-label="Draft name" placeholder=${preview} maxlength=${LONGEST_NAME}
      enterkeyhint="done" .value=${draft.name ?? ""} @blur=${commit} @keydown=${onKey}
      @focus=${(event: Event) => (event.target as HTMLInputElement).select()}>`;
  }

  private open({ key }: Draft<State>): void {
    if (!this.store.openDraft(key)) this.host.notice = GONE;
    comeIntoView(this.host);
  }

  private startNaming(draft: Draft<State>): void {
    this.naming = draft.key;
    this.focusRow(draft);
  }

  private delete(draft: Draft<State>): void {
    Object.assign(draft, this.store.drafts?.read(draft.key));
    this.store.drafts?.delete(draft.key);
    this.deleted.add(draft);
    this.store.saveAgain();
    this.focusRow(draft);
  }

  private bringBack(draft: Draft<State>): void {
    if (this.store.drafts?.write(draft)) this.deleted.delete(draft);
    else this.host.notice = "There is no room for that draft. Delete another, and try again.";
    this.focusRow(draft);
  }

  /** Focus a draft's row. The control that was pressed is about to go, and would close the menu. */
  private async focusRow({ key }: Draft<State>): Promise<void> {
    this.host.requestUpdate();
    await this.host.updateComplete;
    const row = this.host.querySelector(`[data-draft="${CSS.escape(key)}"]`);
    row?.querySelector<HTMLElement>("input, button")?.focus();
  }
}

function showTime(when: Date): string {
  const isToday = when.toDateString() === new Date().toDateString();
  return when.toLocaleString(undefined, {
    timeStyle: "short",
    dateStyle: isToday ? undefined : "medium",
  });
}

/**
 * Drafts in local storage, as `minimax-lab:<kind>:<id>` → `{version, saved, content}`.
 *
 * A tab writes only to a draft that nobody else has changed, and opening a link, a file or an
 * example starts a new one. So neither a second tab nor a link overwrites anyone's work.
 */
import { isRecord } from "./links";

const VERSION = 1;
const MOST_DRAFTS = 20;

export interface Draft<Content> {
  key: string;
  saved: number;
  content: Content;
}

export class Drafts<Content> {
  private readonly prefix: string;
  private own?: { key: string; saved: number };

  constructor(
    kind: string,
    private readonly isValid: (content: unknown) => content is Content,
  ) {
    this.prefix = `minimax-lab:${kind}:`;
  }

  /** The newest first. */
  all(): Draft<Content>[] {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .flatMap((key) => this.read(key) ?? [])
        .sort((a, b) => b.saved - a.saved);
    } catch {
      return [];
    }
  }

  /** Carry on with a draft: by default this tab's own, else the newest. */
  resume(key?: string): Content | undefined {
    try {
      const draft = this.read(key ?? sessionStorage.getItem(this.prefix) ?? "") ?? this.all()[0];
      if (draft) this.claim(draft.key, draft.saved);
      return draft?.content;
    } catch {
      return undefined;
    }
  }

  /** The next save is a new draft. */
  detach(): void {
    this.own = undefined;
  }

  /** False if the browser's storage is blocked or full. */
  save(content: Content): boolean {
    try {
      const own = this.own && this.read(this.own.key)?.saved === this.own.saved && this.own;
      const key = own ? own.key : this.prefix + Math.random().toString(36).slice(2);
      const saved = Math.max(Date.now(), (this.own?.saved ?? 0) + 1);
      localStorage.setItem(key, JSON.stringify({ version: VERSION, saved, content }));
      this.claim(key, saved);
      if (!own) for (const old of this.all().slice(MOST_DRAFTS)) localStorage.removeItem(old.key);
      return true;
    } catch {
      return false;
    }
  }

  private claim(key: string, saved: number): void {
    this.own = { key, saved };
    sessionStorage.setItem(this.prefix, key);
  }

  private read(key: string): Draft<Content> | undefined {
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(key) ?? "");
      if (!isRecord(stored) || stored.version !== VERSION) return undefined;
      const { saved, content } = stored;
      return this.isValid(content) ? { key, saved: Number(saved), content } : undefined;
    } catch {
      return undefined;
    }
  }
}

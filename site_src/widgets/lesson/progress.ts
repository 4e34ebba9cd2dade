/** What a reader has solved in lessons, as `minimax-lab:lessons` → `{version, pages}`. */
import type { Widget } from "../common/widget";
import { storages } from "../site/embedding";
import { isRecord, readRecord, writeUnlessNewer } from "../state/plain";

export const LESSONS_KEY = "minimax-lab:lessons";
const PROBLEMS = "minimax-question, minimax-practice, minimax-code";

/** One lesson, with the digests of its solved fences. It is done once its last is solved. */
interface Page {
  solved: string[];
  total: number;
  isDone: boolean;
}

const pageOf = (path: string) => path.replace(/(\/index\.html|\/)$/, "");

/** The stored pages. Each change reads them afresh, so that two tabs add to each other's. */
function storedPages(): Record<string, unknown> {
  const { pages } = readRecord(storages.lasting, LESSONS_KEY);
  return isRecord(pages) ? pages : {};
}

export function lessonAt(path: string): Page {
  const page = storedPages()[pageOf(path)];
  const { solved, total, isDone } = isRecord(page) ? page : {};
  return {
    solved: Array.isArray(solved) ? solved.map(String) : [],
    total: Number(total) || 0,
    isDone: isDone === true,
  };
}

export function isSolved({ config }: Widget): boolean {
  return lessonAt(location.pathname).solved.includes(config.digest);
}

export function markSolved(widget: Widget): void {
  if (!widget.isConnected || isSolved(widget)) return;
  const before = lessonAt(location.pathname);
  const problems = [...document.querySelectorAll<Widget>(PROBLEMS)];
  // A fence that has been edited or moved away no longer counts. One not yet begun has no `config`.
  const isHere = (digest: string) =>
    problems.some(({ config, dataset }) => (dataset.config ?? config.digest).includes(digest));
  const page = {
    solved: [...before.solved.filter(isHere), widget.config.digest],
    total: problems.length,
    isDone: before.isDone || problems.at(-1) === widget,
  };
  const pages = { ...storedPages(), [pageOf(location.pathname)]: page };
  writeUnlessNewer(storages.lasting, LESSONS_KEY, { pages });
}

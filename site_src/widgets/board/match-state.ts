/** What a reader has set in the Match panel. */
import { isRecord, withPlainLines } from "../state/plain";

export interface MatchChoice {
  first: string;
  second: string;
  games: number;
  seed: number;
  /** The code of the player that is named `PROGRAM`; null while it is the starter. */
  program: string | null;
  /** The code came in a link, and has not been run. */
  linked: boolean;
}

export const PROGRAM = "program";

const STARTER = `import random

def choose(game, state):
    """Return one of game.moves(state).

    game.play(state, move) is the next state, game.player(state) is MAX
    or MIN, and game.score(state) is Max's once no move is left.
    """
    return random.choice(game.moves(state))
`;

/** The strengths of Monte Carlo tree search, as an opponent and in a match. */
export const PLAYOUTS = [10, 100, 1000];

export function parseMatch(stored?: unknown): MatchChoice {
  const { first, second, games, seed, program, linked } = isRecord(stored)
    ? stored
    : ({} as Partial<MatchChoice>);
  return {
    first: typeof first === "string" ? first : "mcts:100",
    second: typeof second === "string" ? second : "depth:2",
    games: Number.isSafeInteger(games) && Number(games) > 0 ? Number(games) : 20,
    seed: Number.isSafeInteger(seed) ? Number(seed) : 0,
    program: typeof program === "string" ? withPlainLines(program) : null,
    linked: linked === true,
  };
}

/** The code of the reader's player, if that plays. */
export function programOf({ first, second, program }: MatchChoice): string | undefined {
  return [first, second].includes(PROGRAM) ? (program ?? STARTER) : undefined;
}

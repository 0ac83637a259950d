/** An error that keeps its name on the way to another context. Go has the words for the bare ones. */
export class Failure extends Error {
  constructor(name: string, message = name) {
    super(message);
    this.name = name;
  }
}

/** The error's name and message. One that is not ours gets the fallback name. */
export function describe(error: unknown, fallback = 'Internal'): { name: string; message: string } {
  return { name: error instanceof Failure ? error.name : fallback, message: String((error as Error)?.message ?? error) };
}

/** The reply that reports an error. */
export const failedReply = (error: unknown) => JSON.stringify({ ok: false, error: describe(error) });

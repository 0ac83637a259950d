import { Failure } from './failure';
import type { FaultError, Messages } from './protocol';

export type WorkerMessage = keyof Messages & `bg:${string}`;

/** On a frame's port, the id of a message from the frame and of its receipt. The worker's calls count from 1. */
export const OWN_MESSAGE = 0;

/** The result in a reply. An error in it is thrown. */
export function unwrap<Result>(reply: string): Result {
  const { result, error }: { result: Result; error?: FaultError } = JSON.parse(reply);
  if (error) throw new Failure(error.name, error.message);
  return result;
}

/** Resolves to the worker's encoded reply. A worker that is being stopped may hang up without one. */
export async function post(message: unknown): Promise<string> {
  const reply = await chrome.runtime.sendMessage(message);
  if (typeof reply !== 'string') throw new Error('Holdfast was restarted before it answered; try again');
  return reply;
}

/** Sends a message to the worker, which the browser wakes if need be. */
export async function send<Type extends WorkerMessage>(type: Type, payload: Messages[Type]['request']): Promise<Messages[Type]['reply']> {
  return unwrap(await post({ type, payload }));
}

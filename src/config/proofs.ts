// Anyone can bind the hub's port while it is down, so the hub and its callers show that they know a secret
// without sending it.

import { sign } from "./secrets.ts";

/** What `/identity` answers to a nonce. The port keeps another program from passing on a real hub's answer. */
export function identityProof(token: string, port: number, nonce: string): string {
  return sign(token, `identity:${port}:${nonce}`);
}

/** Stands in for the token during one run of the hub, and is worthless to whoever holds the port after it. */
export function callerPass(token: string, bootId: string): string {
  return sign(token, `caller:${bootId}`);
}

/** What the hub adds to its answer to the call with this id. */
export function answerProof(token: string, port: number, callId: string): string {
  return sign(token, `answer:${port}:${callId}`);
}

/** What the hub shows to the headless engine on this port. */
export function enginePass(token: string, port: number): string {
  return sign(token, `engine:${port}`);
}

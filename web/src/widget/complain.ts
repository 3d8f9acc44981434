const made = new Set<string>();

/** Tells the owner of a fault once, however often it is met. */
export function complain(fault: string): void {
  if (!made.has(fault)) console.error(`Sotto: ${fault}`);
  made.add(fault);
}

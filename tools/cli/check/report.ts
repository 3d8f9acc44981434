/** A fault is a file or a header that is wrong, and fails the check. A warning is advice. */
export type Severity = 'Fault' | 'Warning';

export interface Finding {
  severity: Severity;
  problem: string;
  /** What to change. Findings with the same words here are shown together. */
  fix: string;
}

export const fault = (problem: string, fix: string): Finding => ({ severity: 'Fault', problem, fix });
export const warning = (problem: string, fix: string): Finding => ({ severity: 'Warning', problem, fix });

/** One setting of a host can spoil every file. */
const SHOWN_PER_FIX = 5;

/** Problems quote the server, whose words must not steer the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ');

/** A paragraph for each thing to change. A warning is left out if a fault has the same fix. */
export function describeFindings(findings: Finding[], severity: Severity): string[] {
  const urgent = new Set(findings.filter((finding) => finding.severity === 'Fault').map(({ fix }) => fix));
  const problemsByFix = new Map<string, Set<string>>();
  for (const { problem, fix } of findings.filter((finding) => finding.severity === severity)) {
    if (severity === 'Warning' && urgent.has(fix)) continue;
    problemsByFix.set(fix, (problemsByFix.get(fix) ?? new Set<string>()).add(problem));
  }
  return [...problemsByFix].map(([fix, problems]) => {
    const lines = [...problems].slice(0, SHOWN_PER_FIX).map((problem) => `${severity}: ${problem}`);
    if (problems.size > SHOWN_PER_FIX) lines.push(`  and ${problems.size - SHOWN_PER_FIX} more`);
    return [...lines, `  Fix: ${fix}`].map(printable).join('\n');
  });
}

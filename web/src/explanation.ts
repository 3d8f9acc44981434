/** Why a sentence was translated as it was. docs/reranker.md says what each name means. */

export interface Candidate {
  text: string;
  /** What put it into the pool, such as `greedy`, `sample` or `pronoun`. */
  origin: string;
  /** How far it got. Only the scores of one round can be compared, and only `final` has the features that need a model. */
  round: 'refused' | 'screened' | 'final';
  score: number;
  chosen: boolean;
  features: Record<string, number>;
}

export interface Explanation {
  source: string;
  reason: string;
  /** Best first. */
  candidates: Candidate[];
  /** What the confidence was estimated from. */
  evidence: Record<string, number>;
}

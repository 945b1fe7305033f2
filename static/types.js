// The API's replies, as far as the page reads them. Only the type checker loads this file.

/**
 * @typedef {{collection: string, documents: number, words: number, decisions: number,
 *   version: number, read_only: boolean, fault?: string}} Stats
 * @typedef {{word: string, count: number}} WordCount
 * @typedef {{shared_contexts: string[], g7?: number, g10?: number, dictionary?: string}} Evidence
 * @typedef {{term: string, relation: string, confidence: number, count: number,
 *   accepted?: boolean, evidence: Evidence}} Suggestion
 * @typedef {{term: string, count: number, forms: string[], suggestions: Suggestion[],
 *   reason?: string}} Suggestions
 * @typedef {{word: string, candidates: {word: string, score: number}[], reason?: string}} Synonyms
 *
 * @typedef {{a: string, b: string}} TermPair
 * @typedef {TermPair & {decision: string, relation?: string, one_way?: boolean}} Decision
 * @typedef {TermPair & {relation: string, confidence: number, gain: number}} QueuedPair
 * @typedef {{total: number, version: number, pairs: QueuedPair[], next: string | null}} Queue
 * @typedef {{format: string, accepted: number, already_accepted: number, still_rejected: number,
 *   problem_count: number, problems: string[]}} Imported
 *
 * @typedef {{word: string, n_a: number, n_b: number}} Context
 * @typedef {{title: string, a: number[][], b: number[][]}} MarkedExample
 * @typedef {{term: string, count: number, only: Context[], examples: MarkedExample[]}} Side
 * @typedef {{relation: string, confidence: number, evidence: Evidence}} Opinion
 * @typedef {{a: Side, b: Side, together: number, shared: Context[], examples: MarkedExample[],
 *   opinion: Opinion | null, decisions: Decision[]}} Comparison
 *
 * @typedef {{file: string, format: string, field: string | null, records: number,
 *   problems: {line: number, reason: string}[]}} Source
 * @typedef {{added: number, replaced: number, duplicates: number, skipped: number,
 *   sources: Source[]}} Ingested
 * @typedef {{rules: number, left_out: (TermPair & {reason: string})[]}} ExportReport
 */

/**
 * What a view is given.
 * @typedef {object} Visit
 * @property {Stats} stats The collection that is open.
 * @property {URLSearchParams} params The parameters of the address.
 * @property {AbortSignal} signal Fires when the user leaves the view.
 * @property {(collection: string) => Promise<unknown>} switchTo Opens a collection, without leaving.
 */

export {};

// Package extract finds the statements in a turn and judges how two statements relate.
//
// The local rules read English grammar and need no model. They replace a statement only on structure,
// because hiding a true fact is worse than showing an old one.
//
// # Stages
//
// A file's name begins with its stage. The first two serve the others.
//
//	grammar_  words to clauses         tokenise, sentences, split, parse, findValues
//	claim_    a clause to attributes   findClaims: a home, a job, a feeling, a holder, any other setting
//	turn_     a turn to statements     Local: asserts, resolve, isWorthKeeping, then describe
//	judge_    two statements compared  Judge: read both, then try each of rules
//	llm_      both jobs, by a model    WithModel, JudgeWithModel
//	words_    vocabulary               tables of words, by topic
//
// "We finally moved to Porto, any tips?" is split at its comma, and the question is dropped. The clause that is left
// has the subject "We" and the verb "moved". homeClaims reads in it the keyed claim that the speaker's residence is
// Porto. That key replaces "I live in Ghent" with no judge. "I rent a flat" has no key, and Judge ends it by leavesHome.
//
// # Making a change
//
//   - A word is not known: add it to its table.
//   - A fact is missed, or junk is kept: see asserts and isWorthKeeping.
//   - An attribute needs a key: add a line to personalRules, or a function to findClaims.
//   - A true fact is hidden: its reason names the rule. With a key, look at the claim instead.
//   - An update is missed: widen a rule, or add one to rules.
//
// Add the pair that shows the change to updates or compatibles in judge_test.go.
package extract

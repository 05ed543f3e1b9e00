import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types'
import type { Span } from './spans'

/** These report a whole address or file, of which only a part is secret, or let a comment turn the others off. */
const LEFT_OUT = /-(basicauth|database-connection-string|privatekey|gcp|filter-comments)$/

let reported: Span[] = []

// Secretlint's own runner is asynchronous, and evidence is stored as it is read. The rules themselves are not.
const context = {
  createTranslator: () => () => ({}),
  report: ({ range }: { range: Span }) => void reported.push(range),
} as unknown as SecretLintRuleContext
const scanners = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => rule.create(context, {}))

/** The tokens that Secretlint's recommended rules know by their issuer's form. */
export function issuedIn(content: string): Span[] {
  reported = []
  for (const scanner of scanners) void scanner.file?.({ content, filePath: '', ext: '' } as SecretLintSourceCode)
  return reported
}

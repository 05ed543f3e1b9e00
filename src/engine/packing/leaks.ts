import { readFileSync } from 'node:fs'
import type { Finding } from '../../domain/model/skill'
import { problem } from '../../messages/phrase'
import { findingOf } from '../checks'
import type { Subject } from '../checks/rule'
import { secret } from '../checks/rules/secret'
import { lineAt } from '../files/text'
import type { Environment } from '../process/environment'
import { maskedContent } from '../secrets/content'
import { Mask } from '../secrets/mask'
import { findSecrets, shapesIn } from '../secrets/shapes'
import { secretsOfSkill, secretsOfUser } from '../secrets/sources'
import type { Span } from '../secrets/spans'
import { isDummy, isMixed } from '../secrets/wording'

/** A shorter or plainer password may be an ordinary word of the skill's. */
const isTelling = (value: string): boolean => value.length >= 8 && /\d/.test(value) && isMixed(value) && !isDummy(value)

/** It masks nothing, and so borrows the way that masking reads archives, Office files and other encodings. */
class Probe extends Mask {
  hasFound = false

  constructor(private readonly isLeak: (text: string) => boolean) {
    super()
  }

  override spansIn(length: number, part: (start: number, end: number) => string): Span[] {
    // UTF-16's plain letters read the same without their zeros.
    this.hasFound ||= this.isLeak(part(0, length).replaceAll('\0', ''))
    return []
  }
}

const isExcused = ({ settings }: Subject): boolean =>
  ['off', 'note'].includes(settings.rules[secret.id]?.severity ?? '')

/** A random password after its variable's name, or in an address. It may be an example, so it stops no pack. */
function suspected({ texts }: Subject): Finding[] {
  return [...texts.values()].flatMap(({ path: file, text }): Finding[] => {
    const found = shapesIn(text).find(({ kind, value }) => kind === 'doubtful' && isTelling(value))
    if (!found) return []
    const line = lineAt(text, found.index)
    return [
      { rule: secret.id, severity: 'warning', file, line, excerpt: '', ...problem('pack.maybe-secret', { file }) },
    ]
  })
}

/** What the `secret` rule finds. The settings can excuse a value that only looks like a key, but not an issuer's. */
function reported(unpacked: Subject): Finding[] {
  return secret
    .check({ ...unpacked, belonging: { ...unpacked.belonging, privateFiles: [] } }, {})
    .filter(({ severity }) => severity === 'error' || (severity === 'warning' && !isExcused(unpacked)))
    .map((report) => findingOf(secret.id, { ...report, severity: 'error' }, unpacked))
}

/** An error for each secret in the unpacked copy of the skill in `folder`, and a warning for what may be one. */
export function leaksIn(unpacked: Subject, folder: string, env: Environment): Finding[] {
  const found = reported(unpacked)
  const known = [...secretsOfSkill(folder), ...secretsOfUser(env)].map(([, value]) => value).filter(isTelling)
  const more = unpacked.files.flatMap(({ path: file, realPath }): Finding[] => {
    if (found.some((each) => each.file === file)) return []
    const text = unpacked.texts.get(file)?.text
    // The rule has read only plain text.
    const wasRead = text !== undefined && !text.includes('\0')
    const probe = new Probe(
      (part) =>
        known.some((value) => part.includes(value)) ||
        (!wasRead && findSecrets(part).some(({ kind }) => kind === 'certain')),
    )
    maskedContent(probe, readFileSync(realPath))
    if (!probe.hasFound) return []
    const line = text ? lineAt(text, text.indexOf(known.find((value) => text.includes(value)) ?? '')) : 1
    // No excerpt, since it would show the value.
    return [{ rule: secret.id, severity: 'error', file, line, excerpt: '', ...problem('pack.secret', { file }) }]
  })
  const sure = [...found, ...more]
  return sure.length > 0 || isExcused(unpacked) ? sure : suspected(unpacked)
}

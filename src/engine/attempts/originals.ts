// The store holds a run's inputs masked, and an agent must get them exactly: from memory, or else from where they were read.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { caseKey, type Case } from '../../domain/model/case'
import { keyOf } from '../../domain/model/key'
import type { AgentChoice, Plan, SetupChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import { problem } from '../../messages/phrase'
import { Refusal, refusal } from '../../messages/problem'
import { readCases } from '../cases'
import { hashOf } from '../files/hash'
import { MASK } from '../secrets/spans'
import { skillNameAt } from '../skills/source'
import type { Db } from '../store/database'
import { caseToStore, fileToStore, withheldFrom } from '../store/masking'
import { readRule } from './pins'

/** `path` is where the file was when it was stored. */
export function originalFile(db: Db, path: string, hash: string, stored: Buffer): Buffer {
  if (hashOf(stored) === hash) return stored
  const held = withheldFrom(db).files.get(hash)
  if (held) return held
  const content = statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path)
  if (!content || hashOf(content) !== hash) throw refusal('original.file-lost', { path })
  fileToStore(db, hash, content)
  return content
}

/** Undefined once a case that was masked has changed on disk. */
export function findOriginalCase(db: Db, folder: string, stored: Case): Case | undefined {
  if (!stored.key) return stored
  const { cases } = withheldFrom(db)
  const onDisk = (): readonly Case[] => (existsSync(folder) ? readCases(folder, skillNameAt(folder)).cases : [])
  const found = cases.get(stored.key) ?? onDisk().find((each) => caseKey(each) === stored.key)
  if (found) caseToStore(db, found)
  // Two cases may ask the same under different ids.
  return found && { ...found, id: stored.id, source: stored.source }
}

export const lostCase = ({ source }: Case): Problem => problem('original.case-lost', { isInFile: Boolean(source) })

export function originalCase(db: Db, folder: string, stored: Case): Case {
  const found = findOriginalCase(db, folder, stored)
  if (found) return found
  throw new Refusal(lostCase(stored))
}

export function originalRule(db: Db, { rule, ruleFile }: SetupChoice, pins: Plan['pins'] = []): string {
  if (!rule.includes(MASK)) return rule
  const pinned = pins.find(({ kind }) => kind === 'rule')?.hash
  const found = [
    withheldFrom(db).texts.get(rule),
    ruleFile && existsSync(ruleFile) && readRule(ruleFile),
    pinned && rule,
  ]
  const original = found.find((text) => text && (!pinned || keyOf(text) === pinned))
  if (original) return original
  throw refusal('original.rule-lost')
}

export function originalChoice(db: Db, choice: AgentChoice): AgentChoice {
  const { custom } = choice
  if (!custom?.command.some((word) => word.includes(MASK))) return choice
  const held = withheldFrom(db).texts.get(JSON.stringify(custom.command))
  if (held) return { ...choice, custom: { ...custom, command: JSON.parse(held) as string[] } }
  throw refusal('original.command-lost', { mask: MASK })
}

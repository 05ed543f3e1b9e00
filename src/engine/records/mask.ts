// What is stored was masked when it was captured. A record is masked again: for the home path, for what was
// imported or stored in clear, and for what has become known as a secret since.
import { escaped } from '../../domain/judge/expectations/text'
import { caseKey, type Case } from '../../domain/model/case'
import { attemptsOf, type Attempt, type Run } from '../../domain/model/run'
import { homeOf } from '../agents/user-files'
import { hashOf } from '../files/hash'
import type { Environment } from '../process/environment'
import { maskedContent } from '../secrets/content'
import { maskedCase, MaskedEvidence } from '../secrets/evidence'
import { withMaskedNames } from '../secrets/files'
import { Mask } from '../secrets/mask'
import { MaskedRecording } from '../secrets/recording'
import { learnSkills, secretsOfUser } from '../secrets/sources'
import { MASK } from '../secrets/spans'
import { secretsIn, secretsInFile } from '../secrets/values'
import { looksPrivate } from '../skills/private-files'
import type { Bundle, Kept, Output } from '../store/bundle'
import type { Db } from '../store/database'
import { loadSmallFiles } from '../store/revisions'
import { loadMaskedCases } from '../store/runs'
import { foldersOfSkill } from '../store/skills'
import { behindCases, behindFile } from './unmasked'

export function withoutHome(env: Environment): (text: string) => string {
  const parts = homeOf(env)
    .replace(/[/\\]+$/, '')
    .split(/[/\\]/)
  const path = parts.map((part) => part.replace(/[^\w]/g, '\\$&')).join('(?:/|\\\\{1,4})')
  // Not inside a longer path, but after `..`, an escaped new line or a terminal's colour.
  const home = new RegExp(`${path}(?![\\w-])(?<=(?:^|[^\\w.~-]|\\.\\.|\\\\[nrt]|[\\d\\[][A-Za-z])${path})`, 'g')
  return (text) => (parts.join('') ? text.replace(home, '~') : text)
}

/** Masks one record. */
export class RecordMask {
  private readonly mask: Mask
  private readonly withoutHome: (text: string) => string
  /** The hashes of the files of keys that its revisions hold. */
  private readonly keyFiles = new Set<string>()
  private readonly cases = new WeakMap<Case, Case>()

  constructor(db: Db, skillId: string, { runs, signOffs, skillName }: Bundle, env: Environment) {
    this.withoutHome = withoutHome(env)
    this.mask = new Mask(this.withoutHome).learn([], [skillName]).learn(secretsOfUser(env))
    const folders = foldersOfSkill(db, skillId)
    learnSkills(this.mask, folders)
    const cases = loadMaskedCases(db, skillId)
    this.mask.learn(folders.flatMap((folder) => behindCases(folder, cases)))
    this.mask.learn(secretsIn(runs.map(({ plan }) => plan.agents.map(({ custom }) => custom?.command))))
    const revisionIds = [
      ...[...runs, ...runs.flatMap(attemptsOf), ...signOffs].map(({ revision }) => revision.id),
      ...runs.flatMap(({ plan }) => plan.neighbours).map(({ revisionId }) => revisionId),
    ]
    for (const { path, hash, content } of loadSmallFiles(db, [...new Set(revisionIds)])) {
      this.mask.learn(folders.flatMap((folder) => behindFile(folder, path, hash, content)))
      if (!looksPrivate(path, content)) continue
      this.keyFiles.add(hash)
      this.mask.learn(secretsInFile(path, content))
    }
  }

  all<Value>(value: Value): Value {
    return this.mask.all(value)
  }

  private case(snapshot: Case): Case {
    const masked = this.cases.get(snapshot) ?? maskedCase(this.mask, snapshot)
    this.cases.set(snapshot, masked)
    return masked
  }

  private attempt({ case: snapshot, evidence, revision, ...rest }: Attempt): Attempt {
    const masked = this.case(snapshot)
    const judged = new MaskedEvidence(this.mask, { ...rest, case: snapshot }, masked)
    return { ...this.all(rest), revision, case: masked, evidence: judged.add(evidence) }
  }

  private run(run: Run): Run {
    return {
      ...this.all({ ...run, cases: [] }),
      cases: run.cases.map(({ case: snapshot, progress, attempts }) => ({
        ...{ case: this.case(snapshot), progress },
        attempts: attempts.map((each) => this.attempt(each)),
      })),
    }
  }

  /** The transcript first: it has whole what the terminal has wrapped. */
  private output(output: Output): Output {
    const transcript = this.mask.text(output.transcript)
    const frames = output.recording.map((frame, seq) => ({ ...frame, seq }))
    const recording = new MaskedRecording(this.mask).take(frames, true)
    return { transcript, recording: recording.map((frame) => ({ ...frame, data: this.withoutHome(frame.data) })) }
  }

  /** Nothing of a file of keys is given, since any part of it may be one. */
  content(hash: string, content: Buffer): Buffer {
    return this.keyFiles.has(hash) ? Buffer.from(`${MASK}\n`) : maskedContent(this.mask, content)
  }

  /** All but its files' content. */
  bundle({ blobs, kept, revisions, runs, ...plain }: Bundle): Bundle {
    const keptMasked = ({ files, output, modelScorings }: Kept): Kept => ({
      files: withMaskedNames(this.mask, files),
      output: () => this.output(output()),
      modelScorings: this.all(modelScorings),
    })
    return {
      ...{ runs: runs.map((run) => this.run(run)), ...this.all(plain), blobs, revisions },
      kept: Object.fromEntries(Object.entries(kept).map(([id, each]) => [id, keptMasked(each)])),
    }
  }
}

/** With each file as `change` gives it, and under the hash of what it then holds. One that was stored masked is not yet. */
export function rehashed(bundle: Bundle, change: (hash: string, content: Buffer) => Buffer): Bundle {
  const renamed = new Map<string | null, string>()
  const blobs = new Map<string, Buffer>()
  for (const [before, stored] of bundle.blobs) {
    const content = change(before, stored)
    const hash = hashOf(content)
    renamed.set(before, hash)
    blobs.set(hash, content)
  }
  const now = <Hash extends string | null>(hash: Hash): Hash | string => renamed.get(hash) ?? hash
  const kept = Object.entries(bundle.kept).map(([id, each]): [string, Kept] => [
    id,
    { ...each, files: each.files.map((file) => ({ ...file, hash: now(file.hash), seed: now(file.seed) })) },
  ])
  const revisions = bundle.revisions.map((each) => ({
    ...each,
    files: each.files.map((file) => ({ ...file, hash: now(file.hash) })),
  }))
  return { ...bundle, blobs, revisions, kept: Object.fromEntries(kept) }
}

/** Format 1 knew nothing else of a case. Were the rest passed over, an edit to a mock or a checker would outdate nothing. */
function fitsFormatOne(each: Case): boolean {
  const { id, golden, source, prompt, expect, expectedResult, followUps, fixtures } = each
  const expectations = each.expectations.map(({ kind, value, content }) => ({ kind, value: content ?? value }))
  const known = { id, golden, source, prompt, expect, expectedResult, followUps, fixtures, expectations }
  return caseKey(known) === caseKey(each)
}

/** Whether a case from a record of format 1, which has no key from before masking, differs from this one by its masks alone. */
export function isMaskedCopy(stored: Case, original: Case): boolean {
  const textOf = ({ prompt, expect, expectedResult, followUps, expectations, fixtures }: Case): string =>
    JSON.stringify([
      ...[prompt, expect, expectedResult, followUps ?? []],
      expectations.map(({ kind, value, content }) => [kind, content ?? value]),
      fixtures?.flatMap(({ files }) => files.map(({ name, hash }) => [name, hash])) ?? [],
    ])
  const parts = textOf(stored).split(MASK)
  const whole = withoutHome({})(textOf(original))
  if (stored.key || ![stored, original].every(fitsFormatOne)) return false
  return new RegExp(`^${parts.map(escaped).join('[^\\s"]+')}$`).test(whole)
}

import { readFileSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Case } from '../../domain/model/case'
import { filesOf } from '../../domain/model/workspace'
import { refusal } from '../../messages/problem'
import { originalFile } from '../attempts/originals'
import { hashOf } from '../files/hash'
import type { Db } from '../store/database'
import { loadBlob, saveInput } from '../store/revisions'
import { reading } from '../files/text'
import type { Staged } from '../attempts/staging'

/** Stores the fixtures with the run, so that a resumed one gets the very files that its cases pin. */
export function saveFixtures(db: Db, folder: string, cases: readonly Case[]): void {
  const files = cases.flatMap(({ fixtures = [] }) => fixtures.flatMap((fixture) => fixture.files))
  const sources = cases.flatMap(({ workspace, mocks }) => [...filesOf(workspace), ...(mocks?.files ?? [])])
  for (const [hash, from] of new Map([...files, ...sources].map((file) => [file.hash, file.from]))) {
    const content = reading(from, () => readFileSync(join(folder, from)))
    if (hashOf(content) !== hash) throw refusal('case-fixture.changing', { path: from })
    saveInput(db, hash, content)
  }
}

/** The workspace with the case's files in it. Throws a Refusal if it cannot have them all. */
export async function withFixtures(db: Db, folder: string, staged: Staged, { fixtures = [] }: Case): Promise<Staged> {
  const fault = fixtures.find((fixture) => fixture.fault)?.fault
  if (fault) throw refusal('case-fixture.missing', { fault })
  const files = fixtures.flatMap((fixture) => fixture.files)
  for (const { name, from, hash, executable } of files) {
    const [target, content] = [join(staged.workspace, name), loadBlob(db, hash)]
    if (staged.seeded.has(name)) throw refusal('case-fixture.clash', { name })
    if (!content) throw refusal('case-fixture.not-stored', { name })
    await mkdir(dirname(target), { recursive: true })
    await writeFile(target, originalFile(db, join(folder, from), hash, content), { mode: executable ? 0o755 : 0o644 })
  }
  const seeded = new Map([...staged.seeded, ...files.map(({ name, hash }) => [name, hash] as const)])
  return { ...staged, seeded, fixtures: files.map(({ name }) => name), stagedAt: Date.now() }
}

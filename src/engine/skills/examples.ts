import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import type { Home } from '../../domain/contract'
import { refusal } from '../../messages/problem'
import { RESOURCES } from '../paths'
import { SKILL_FILE } from './discovery'
import { parseSkillText, textField } from './front-matter'

const EXAMPLES = join(RESOURCES, 'examples')

export function listExamples(): Home['examples'] {
  return readdirSync(EXAMPLES)
    .filter((name) => existsSync(join(EXAMPLES, name, SKILL_FILE)))
    .map((name) => {
      const text = parseSkillText(readFileSync(join(EXAMPLES, name, SKILL_FILE), 'utf8'))
      return { name, description: textField(text, 'description') ?? '' }
    })
}

/** The tester gets a copy, so that they can edit it. An earlier copy is kept, with its edits. */
export async function copyExample(name: string, dataFolder: string): Promise<string> {
  if (!listExamples().some((example) => example.name === name)) {
    throw refusal('skill-folder.no-example', { name })
  }
  const copy = join(dataFolder, 'examples', name)
  if (!existsSync(join(copy, SKILL_FILE))) await cp(join(EXAMPLES, name), copy, { recursive: true, force: false })
  return copy
}

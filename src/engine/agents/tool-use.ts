import { homedir } from 'node:os'
import { relative } from 'node:path'
import type { Observation } from '../../domain/evidence'
import { isInside } from '../paths'
import { parseSkillText } from '../skills/front-matter'
import type { Guarded, StagedSkill } from './agent'

/** Shorter lines, such as headings, turn up anywhere. */
const SHORTEST_LINE = 12
/** The share of the lines that counts as the instructions. A long file is compared by its opening. */
const LOADED_SHARE = 0.8
const LINES_COMPARED = 200

/** Without white space, or the line numbers that file readers add. */
const squash = (text: string): string => text.replace(/^\s*\d+[\t→:]/gm, '').replace(/\s+/g, '')

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

function mentions(text: string, folder: string): boolean {
  const fromHome = isInside(folder, homedir()) ? relative(homedir(), folder) : ''
  const spellings = [folder, ...(fromHome ? ['~', '$HOME', '${HOME}'].map((home) => `${home}/${fromHome}`) : [])]
  // `/skills/tide` is not touched by `/skills/tide-table`, nor by `/other/skills/tide`.
  return spellings.some((spelling) =>
    text
      .split(spelling)
      .some((after, i, parts) => i > 0 && !/^\.?[\p{L}\p{N}_-]/u.test(after) && !/[\w-]$/.test(parts[i - 1] ?? '')),
  )
}

/** What any agent's tool calls say about the skill: a read of its instructions, or a look where it must not. */
export class ToolUse {
  private readonly lines: string[]

  constructor(
    private readonly skill: StagedSkill,
    private readonly guarded: Guarded,
  ) {
    const { body } = parseSkillText(skill.content)
    const lines = body
      .split('\n')
      .map(squash)
      .filter((line) => line.length >= SHORTEST_LINE)
    this.lines = lines.length > 0 ? lines.slice(0, LINES_COMPARED) : [squash(skill.content)]
  }

  /** For a call's input, and again for its output: a search of the whole disk names no folder until it answers. */
  trespass(value: unknown): Observation[] {
    const text = stringsIn(value)
      .join('\n')
      .replaceAll(this.skill.workspace, '')
      .replace(/\\ |["']/g, (s) => s.slice(1))
    const folder = (['source', 'data'] as const).find((kind) => mentions(text, this.guarded[kind].replace(/["']/g, '')))
    return folder ? [{ type: 'left-workspace', folder }] : []
  }

  inferredLoad(input: unknown, output: string): Observation[] {
    const { name, workspace } = this.skill
    const read = squash(output)
    const share = this.lines.filter((line) => read.includes(line)).length / this.lines.length
    const paths = stringsIn(input).flatMap((text) => text.replaceAll(workspace, '.').split(/[\s"']+/))
    const isElsewhere = paths.some((path) => /^[/~$]/.test(path) && path.endsWith(`/${name}/SKILL.md`))
    const hasFrontMatter = read.replace(/["']/g, '').includes(`name:${name}`)
    if (isElsewhere && hasFrontMatter)
      return [{ type: 'skill-loaded', skill: name, copy: 'other-copy', inferred: true }]
    if (share >= LOADED_SHARE) return [{ type: 'skill-loaded', skill: name, copy: 'staged', inferred: true }]
    // A line or two could be chance, unless the call or its output names the file.
    const namesFile =
      output.includes('SKILL.md') || paths.some((path) => path.includes('SKILL.md') || path.includes(`skills/${name}`))
    return share > 0 && namesFile ? [{ type: 'skill-glimpsed' }] : []
  }
}

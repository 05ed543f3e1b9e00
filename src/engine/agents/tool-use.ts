import { homedir } from 'node:os'
import { basename, sep } from 'node:path'
import type { EventOf, Observation } from '../../domain/model/evidence'
import { executedPrograms } from '../../domain/judge/executed'
import { LIMITS } from '../../domain/model/limits'
import { clip, oneLine } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { isInside, pathFrom, slashed } from '../paths'
import { lackOf, lostServer } from '../requirements/lack'
import type { Guarded, StagedSkill } from './agent'
import { failed, noShellIn } from './failures'
import { Instructions, namesPath } from './instructions'
import { questionAnswered, questionAsked } from './question-tool'
import { folderOf, isSamePath } from './spelling'

export interface Call {
  readonly id: string
  readonly tool: string
  readonly input: Readonly<Record<string, unknown>>
  /** Set when the tool runs a shell command. */
  readonly command?: string | undefined
  /** Set when the tool is the agent's own way to ask for this skill. */
  readonly skill?: string | undefined
}

export type CallResult = Pick<EventOf<'tool-result'>, 'status' | 'output' | 'exitCode'>

/** What a call is about, in the keys that the agents use for it. */
const SUBJECTS = ['skill', 'name', 'file_path', 'filePath', 'pattern', 'path', 'url', 'query', 'description']
const READERS = /^(cat|sed|head|tail|nl|less|more|type|get-content|read|view|read_file)$/i

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

function mentions(text: string, folder: string): boolean {
  const fromHome = isInside(folder, homedir()) ? pathFrom(homedir(), folder) : ''
  const spellings = [
    slashed(folder),
    ...(fromHome ? ['~', '$HOME', '${HOME}'].map((home) => `${home}/${fromHome}`) : []),
  ]
  // `/skills/tide` is not touched by `/skills/tide-table`, nor by `/other/skills/tide`.
  return spellings.some((spelling) =>
    text
      .split(spelling)
      .some((after, i, parts) => i > 0 && !/^\.?[\p{L}\p{N}_-]/u.test(after) && !/[\w-]$/.test(parts[i - 1] ?? '')),
  )
}

/** Turns any agent's tool calls into evidence: a load, a refusal, or a look where it must not. */
export class ToolUse {
  private readonly instructions: Instructions

  constructor(
    private readonly skill: StagedSkill,
    private readonly guarded: Guarded,
  ) {
    this.instructions = new Instructions(skill)
  }

  private shorten(text: string): string {
    const { folder, workspace } = this.skill
    return clip(text.replaceAll(folder + sep, '').replaceAll(workspace + sep, ''), LIMITS.toolTextCharacters)
  }

  /** For a call's input, and again for its output: a search of the whole disk names no folder until it answers. */
  private trespass(value: unknown): Observation[] {
    const text = slashed(stringsIn(value).join('\n'))
      .replaceAll(slashed(this.skill.workspace), '')
      .replace(/\\ |["']/g, (s) => s.slice(1))
    const folder = (['source', 'data'] as const).find((kind) => mentions(text, this.guarded[kind].replace(/["']/g, '')))
    return folder ? [{ type: 'left-workspace', folder }] : []
  }

  call({ id, tool, input, command, skill }: Call): Observation[] {
    const subject = SUBJECTS.map((key) => input[key]).find((value) => typeof value === 'string')
    const summary = oneLine(this.shorten(command ?? `${tool} ${subject ?? ''}`))
    return [
      { type: 'tool-call', id, tool, command, summary, isSkillRequest: skill !== undefined },
      ...questionAsked({ id, tool, input }),
      ...this.trespass(input),
    ]
  }

  /** The result alone, for an agent that tells apart what a command printed and what the model got. */
  ended({ id, tool, input, command }: Call, result: CallResult): Observation[] {
    const { status, output } = result
    const lack = command
      ? status !== 'denied' && lackOf({ command, output, hasFailed: status === 'error' }, this.skill)
      : status === 'error' && lostServer(tool, output)
    const shellFault = command && status === 'error' && noShellIn({ name: phrase('agent-name.unknown') }, output)
    return [
      ...(status === 'ok' ? questionAnswered({ id, tool, input }, output) : []),
      { type: 'tool-result', id, ...result, output: this.shorten(output), ...(lack && { lack }) },
      ...(shellFault ? failed(shellFault) : []),
    ]
  }

  /** What the model learnt from a call. When it asked for a skill and got it, the adapter says which copy. */
  received(call: Call, { status, output }: CallResult): Observation[] {
    const { name } = this.skill
    const said = clip(oneLine(output.replace(/<\/?tool_use_error>/g, '')), 300)
    const denial = (skill: string): Observation[] => [
      {
        type: 'skill-denied',
        skill,
        staged: skill === name,
        reason: status === 'denied' ? phrase('agent.permission-refused') : said,
      },
    ]
    if (call.skill !== undefined) return status === 'ok' ? [] : denial(call.skill)

    const asked = slashed(stringsIn(call.input).join('\n'))
    const loads = this.instructions.loadsIn(asked, output)
    const programs = call.command ? executedPrograms(call.command) : [call.tool]
    const isRead = namesPath(asked, `${name}/SKILL.md`) && programs.some((program) => READERS.test(basename(program)))
    return [...this.trespass(output), ...(isRead && status !== 'ok' && loads.length === 0 ? denial(name) : loads)]
  }

  result(call: Call, result: CallResult): Observation[] {
    return [...this.ended(call, result), ...this.received(call, result)]
  }

  /** A load through the agent's own mechanism. The folder tells which copy it was. */
  loaded(folder: string, reported = basename(folder)): Observation {
    // A staged skill's folder has its name, which an agent may respell: `Moon Phases` as `Moon-Phases`.
    const isBeside = folder !== '' && isSamePath(folderOf(this.skill.folder), folderOf(folder))
    const skill = isBeside ? basename(folder) : reported
    const copy = isSamePath(this.skill.folder, folder)
      ? 'staged'
      : skill === this.skill.name
        ? 'other-copy'
        : 'other-skill'
    return { type: 'skill-loaded', skill, copy, inferred: false }
  }
}

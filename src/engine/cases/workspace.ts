// A case's `workspace`, and the keys of other tools that plainly mean the same.
import { parseJson } from '../../domain/model/json'
import type { Workspace } from '../../domain/model/workspace'
import { WorkspaceSchema } from '../../domain/model/workspace-schema'
import { readWorkspace } from '../workspaces/written'
import { plainKey } from './keys'
import { childrenOf, toJson, type Child, type Node } from './tree'

/** A table has it as JSON in one cell. */
const valueOf = (node: Node): unknown =>
  node.kind === 'leaf' ? (parseJson(node.text ?? '') ?? (node.text || null)) : parseJson(toJson(node))

const commandsIn = (node: Node): unknown[] =>
  (node.kind === 'list' ? childrenOf(node).map((each) => each.node) : [node]).map(
    (each) => each.kind === 'leaf' && each.text,
  )

/** Another tool's `workspace` may be a path or have other keys, and then means something else. */
export function isWorkspace({ key, node }: Child): boolean {
  if (plainKey(key) !== 'workspace') return commandsIn(node).length > 0 && commandsIn(node).every(Boolean)
  const value = valueOf(node)
  return value instanceof Object && Object.keys(value).some((each) => each in WorkspaceSchema.shape)
}

export function workspaceIn(found: Child | undefined): Workspace | undefined {
  if (!found) return undefined
  return readWorkspace(
    plainKey(found.key) === 'workspace' ? valueOf(found.node) : { setup: commandsIn(found.node).join(' && ') },
  )
}

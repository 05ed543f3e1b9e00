import { lineAt } from '../../files/text'
import { UNREADABLE, type Profile } from '../profile'

const POLICY = 'agents/openai.yaml'
const MCP_SERVER = /type:\s*["']?mcp["']?\s+value:\s*["']?([^"'\n]+)/g

export const profile: Profile = {
  version: '0.177.4',
  leastVersion: '0.177.4',
  drops: [...UNREADABLE, 'broken-yaml', 'bom', 'linked-file', 'no-description'],
  omitsDescriptions:
    'By default it sends names alone. With `--disable omit_skill_descriptions` it sends up to 1,024 characters.',
  optOuts({ name, texts }) {
    const text = texts.get(POLICY)?.text ?? ''
    if (!/^[^#\n]*allow_implicit_invocation:\s*false/m.test(text)) return []
    const reason = `\`allow_implicit_invocation\` is false in ${POLICY}.`
    const message = `Codex never chooses this skill by itself. It loads only as $${name}.`
    return [{ reason, file: POLICY, line: lineAt(text, text.indexOf('allow_implicit_invocation')), message }]
  },
  entry: ({ folderName, name }) => `- ${name || folderName}: (file: r1/${folderName}/SKILL.md)`,
  skillFile: { path: POLICY, serversIn: (text) => [...text.matchAll(MCP_SERVER)].map(([, name = '']) => name) },
  configFolder: '.codex',
  ruleFile: 'AGENTS.md',
}

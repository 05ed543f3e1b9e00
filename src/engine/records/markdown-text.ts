import { oneLine, withoutControls } from '../../domain/model/words'

/** Text from a user or a model, on one line, that no renderer takes for markup. */
export function inline(text: string): string {
  return oneLine(withoutControls(text)).replace(/[\\`*_[\]<>|~&$#]|:(?=\/\/)/g, '\\$&')
}

export function block(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}text\n${withoutControls(text)}\n${fence}`
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

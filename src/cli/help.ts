import { Help, type HelpConfiguration } from 'commander'
import stringWidth from 'string-width'
import { say, type Code } from '../messages/say'

/** By commander's own headings. */
const TITLES: Partial<Record<string, Code>> = {
  'Usage:': 'help.title.usage',
  'Arguments:': 'help.title.arguments',
  'Options:': 'help.title.options',
  'Global Options:': 'help.title.global-options',
  'Commands:': 'help.title.commands',
}
/** Commander wraps only at white space, and Chinese has none. To a pattern this is white space, and it has no width. */
const BREAK = '\ufeff'
const BETWEEN_CHINESE = /(?<=[\p{Script=Han}，。：；、）])(?=[\p{Script=Han}（])|(?<=[，。：；、])/gu

/** Empty unless the line may ask for help, since formatting all of it would slow every start. */
export function helpText(code: Code, values?: object): string {
  return process.argv.some((word) => /^(--help$|-\w*h)/.test(word)) ? say(code, values) : ''
}

export const TRANSLATED_HELP: HelpConfiguration = {
  showGlobalOptions: true,
  displayWidth: (text) => stringWidth(text),
  styleTitle: (title) => (TITLES[title] ? say(TITLES[title]) : title),
  optionDescription(option) {
    const { description, argChoices: choices } = option
    const value: unknown = option.defaultValue
    if (choices) return say('help.with-choices', { description, choices })
    return typeof value === 'number' ? say('help.with-default', { description, value }) : description
  },
  boxWrap(this: Help, text, width) {
    return Help.prototype.boxWrap.call(this, text.replace(BETWEEN_CHINESE, BREAK), width).replaceAll(BREAK, '')
  },
}

import { PROBE_RULES } from '../../scripts/faults'
import type { Rule } from '../rule'
import { agentField } from './agent-field'
import { agentLoading } from './agent-loading'
import { agentVariable } from './agent-variable'
import { argumentText } from './argument-text'
import { bom } from './bom'
import { caseCoverage } from './case-coverage'
import { caseDuplicate } from './case-duplicate'
import { caseFile } from './case-file'
import { defaultEncoding } from './default-encoding'
import { description } from './description'
import { descriptionCut } from './description-cut'
import { descriptionLimits } from './description-limits'
import { descriptionVague } from './description-vague'
import { descriptionWhen } from './description-when'
import { destructive } from './destructive'
import { examples } from './examples'
import { executeBit } from './execute-bit'
import { failureHandling } from './failure-handling'
import { fileName } from './file-name'
import { frontMatter } from './front-matter'
import { homePath } from './home-path'
import { innerSkill } from './inner-skill'
import { installPath } from './install-path'
import { instructionsLength } from './instructions-length'
import { leavesSkill } from './leaves-skill'
import { liveCommand } from './live-command'
import { name } from './name'
import { neverTriggers } from './never-triggers'
import { optionalFields } from './optional-fields'
import { otherLinks } from './other-links'
import { outputTemplate } from './output-template'
import { privateFile } from './private-file'
import { publish } from './publish'
import { readable } from './readable'
import { references } from './references'
import { routingField } from './routing-field'
import { scriptSyntax } from './script-syntax'
import { secret } from './secret'
import { settings } from './settings'
import { shebangCrlf } from './shebang-crlf'
import { shellString } from './shell-string'
import { undeclaredImport } from './undeclared-import'
import { unknownField } from './unknown-field'
import { version } from './version'
import { yamlValue } from './yaml-value'

const OF_THE_SKILL: readonly Rule[] = [
  readable,
  fileName,
  frontMatter,
  bom,
  yamlValue,
  name,
  description,
  optionalFields,
  agentField,
  routingField,
  unknownField,
  neverTriggers,
  agentLoading,
  publish,
  descriptionVague,
  descriptionWhen,
  descriptionCut,
  descriptionLimits,
  instructionsLength,
  failureHandling,
  outputTemplate,
  examples,
  argumentText,
  liveCommand,
  agentVariable,
  installPath,
  references,
  otherLinks,
  leavesSkill,
  innerSkill,
  scriptSyntax,
  shebangCrlf,
  executeBit,
  homePath,
  undeclaredImport,
  defaultEncoding,
  shellString,
  destructive,
  secret,
  privateFile,
  version,
  caseCoverage,
  caseDuplicate,
  caseFile,
]

/** Those that are made elsewhere: by comparing a library's skills, and by the probes. */
const OTHER_IDS = ['duplicate-name', 'overlap', ...Object.keys(PROBE_RULES)]

export const RULE_IDS = [...OF_THE_SKILL.map(({ id }) => id), 'settings', ...OTHER_IDS]
export const RULES: readonly Rule[] = [...OF_THE_SKILL, settings(RULE_IDS)]

import type { Catalogue } from '../code'
import { ACTION } from './action'
import { AGENT_LISTS } from './agent-lists'
import { AGENTS } from './agents'
import { ATTEMPTS } from './attempts'
import { BOARD } from './board'
import { CASE_EDITS } from './case-edits'
import { CASE_FILES } from './case-files'
import { COLUMNS } from './columns'
import { COMMAND_LINE } from './command-line'
import { COMMANDS } from './commands'
import { CONVERSATIONS } from './conversations'
import { DESKTOP } from './desktop'
import { DOCUMENTS } from './documents'
import { EXPECTATIONS } from './expectations'
import { FINDINGS } from './findings'
import { FIXES } from './fixes'
import { GALLERY } from './gallery'
import { GATE } from './gate'
import { HELP } from './help'
import { IMPORTS } from './imports'
import { JUDGE } from './judge'
import { LANGUAGE } from './language'
import { LIBRARY_COMMANDS } from './library-commands'
import { LOADING } from './loading'
import { MOCKS } from './mocks'
import { MODEL } from './model'
import { PACKING } from './packing'
import { PERMISSIONS } from './permissions'
import { PUBLISHING } from './publishing'
import { RECORDS } from './records'
import { RESULTS } from './results'
import { ROUTING } from './routing'
import { RULINGS } from './rulings'
import { CASES_SCREEN } from './screens/cases'
import { CHECKS_SCREEN } from './screens/checks'
import { CHOICES_SCREEN } from './screens/choices'
import { COMMON_SCREEN } from './screens/common'
import { GALLERY_SCREEN } from './screens/gallery'
import { HISTORY_SCREEN } from './screens/history'
import { HOME_SCREEN } from './screens/home'
import { LIBRARY_SCREEN } from './screens/library'
import { OVERVIEW_SCREEN } from './screens/overview'
import { PREVIEWS_SCREEN } from './screens/previews'
import { SAMPLING_SCREEN } from './screens/sampling'
import { SCRIPTS_SCREEN } from './screens/scripts'
import { SELF_TEST_SCREEN } from './screens/self-test'
import { SHELL_SCREEN } from './screens/shell'
import { WALKTHROUGH_SCREEN } from './screens/walkthrough'
import { SCRIPT_FINDINGS } from './script-findings'
import { SCRIPTS } from './scripts'
import { SELF_TEST } from './self-test'
import { SKILLS } from './skills'
import { STOPPING } from './stopping'
import { STORAGE } from './storage'
import { STRICT_EXPECTATIONS } from './strict-expectations'
import { WORKBENCH } from './workbench'
import { WORKSPACES } from './workspaces'

const PARTS = [
  AGENTS,
  AGENT_LISTS,
  ATTEMPTS,
  CASE_EDITS,
  CASE_FILES,
  COLUMNS,
  COMMAND_LINE,
  DESKTOP,
  DOCUMENTS,
  EXPECTATIONS,
  FINDINGS,
  FIXES,
  GALLERY,
  GATE,
  HELP,
  IMPORTS,
  JUDGE,
  LANGUAGE,
  LOADING,
  MODEL,
  PUBLISHING,
  RECORDS,
  RESULTS,
  RULINGS,
  CASES_SCREEN,
  CHECKS_SCREEN,
  CHOICES_SCREEN,
  COMMON_SCREEN,
  GALLERY_SCREEN,
  HISTORY_SCREEN,
  HOME_SCREEN,
  LIBRARY_SCREEN,
  OVERVIEW_SCREEN,
  PREVIEWS_SCREEN,
  SAMPLING_SCREEN,
  SCRIPTS_SCREEN,
  SELF_TEST_SCREEN,
  SHELL_SCREEN,
  WALKTHROUGH_SCREEN,
  SCRIPT_FINDINGS,
  SCRIPTS,
  SELF_TEST,
  SKILLS,
  STOPPING,
  STORAGE,
  STRICT_EXPECTATIONS,
  CONVERSATIONS,
  WORKSPACES,
  MOCKS,
  PERMISSIONS,
  LIBRARY_COMMANDS,
  BOARD,
  ROUTING,
  PACKING,
  COMMANDS,
  ACTION,
  WORKBENCH,
] as const

/** Simplified Chinese, merged as the English is. Its terms are in `docs/glossary.md`. */
export const ZH_CN = Object.assign(Object.create(null) as object, ...PARTS) as Catalogue

import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('description-cut', [['short', described('Gives tide times. Use when the user asks about low water.')]])

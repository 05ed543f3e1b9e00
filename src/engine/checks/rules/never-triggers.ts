import { isOff, loadedSkill } from '../../skills/traits'
import { lineAt } from '../../files/text'
import { lineOfField, type Report, type Rule } from '../rule'

export const neverTriggers: Rule = {
  id: 'never-triggers',
  check(skill) {
    const { traits } = loadedSkill(skill)
    // Without should-trigger cases the setting is most likely meant.
    const severity = skill.cases.cases.some(({ expect }) => expect === 'trigger') ? 'warning' : 'note'
    const remedy = 'Remove the setting, unless that is what you want.'
    const reports: Report[] = []
    if (traits.includes('model-invocation-off')) {
      const line = lineOfField(skill, 'disable-model-invocation')
      const both = 'With `user-invocable` false as well, nothing can load the skill in Claude Code.'
      const alone = `Claude Code never chooses this skill by itself. It loads only as /${skill.name}.`
      reports.push(
        isOff(skill.text, 'user-invocable')
          ? { severity: 'error', line, message: both, remedy: 'Remove one of the two settings.' }
          : { severity, line, message: alone, remedy },
      )
    }
    if (traits.includes('only-for-paths')) {
      reports.push({
        severity,
        line: lineOfField(skill, 'paths'),
        message: 'Claude Code hides this skill until a file that matches `paths` is touched.',
        remedy,
      })
    }
    const policy = skill.texts.get('agents/openai.yaml')
    if (policy && traits.includes('implicit-invocation-off')) {
      const line = lineAt(policy.text, policy.text.indexOf('allow_implicit_invocation'))
      reports.push({
        severity,
        file: policy.path,
        line,
        message: `Codex never chooses this skill by itself. It loads only as $${skill.name}.`,
        remedy,
      })
    }
    return reports
  },
}

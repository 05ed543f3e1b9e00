import { lineAt } from '../../files/text'
import { findSecrets } from '../../secrets/shapes'
import type { Report, Rule } from '../rule'

const MAY_BE_STAGED = /(^|\/)(tests?|fixtures?|examples?|evals)\/|(^|[/_.-])test[_.-]/i

export const secret: Rule = {
  id: 'secret',
  check: ({ texts, belonging }) =>
    [...texts.values()]
      .filter(({ path }) => !belonging.privateFiles.some((file) => file.path === path && file.isIgnored))
      .flatMap(({ path: file, text }) =>
        findSecrets(text)
          .slice(0, 5)
          .map(({ index, value, kind }): Report => ({
            severity:
              kind === 'certain' &&
              !MAY_BE_STAGED.test(file) &&
              !/example|示例/i.test(text.slice(Math.max(0, index - 40), index))
                ? 'error'
                : 'warning',
            file,
            line: lineAt(text, index),
            message: `${value.startsWith('PRIVATE') ? 'A private key' : `What looks like a secret, ${value.slice(0, 4)}••••••••,`} would be released with the skill.`,
            remedy: 'Revoke it, and read it from an environment variable instead.',
          })),
      ),
}

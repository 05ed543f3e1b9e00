import { expect } from './fixtures.js'

export function screensOf(app) {
  const { page, button, heading } = app
  const dialog = page.getByRole('dialog')
  return {
    ...{ ...app, dialog, blockers: page.getByRole('list', { name: 'Blockers' }).getByRole('listitem') },
    go: (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click(),
    async exported(format) {
      await button('Export').first().click()
      await expect(dialog.getByRole('checkbox', { name: /Mask tokens, keys and the home path/ })).toBeChecked()
      return app.download(() => dialog.getByRole('button', { name: new RegExp(`^${format}`) }).click())
    },
    async sample(title) {
      await button(/^(Start sampling|Trust folder and start)/).click()
      await expect(heading).toContainText(title, { timeout: 60_000 })
    },
  }
}

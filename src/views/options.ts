import type { OptionInfo } from '../settings/options.ts'

export const VIEW_OPTIONS = {} as const satisfies Record<string, OptionInfo>

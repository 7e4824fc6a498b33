import { BUDGET_OPTIONS } from './budget-options.ts'
import { METER_OPTIONS, type OptionInfo } from './options.ts'
import { VIEW_OPTIONS } from './view-options.ts'

/** For the manifest, the reference page and `doctor`. The mod leaves it out of its bundle. */
export const ALL_OPTIONS: Readonly<Record<string, OptionInfo>> = {
  ...METER_OPTIONS,
  ...BUDGET_OPTIONS,
  ...VIEW_OPTIONS,
}

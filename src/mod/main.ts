// The entry point of dist/mod/turnmeter.js: all that the files in hooks/ may import.

export { type Asker, limitsIn } from './budget/budgets.ts'
export { Holds } from './budget/holds.ts'
export type { Host } from './host.ts'
export { type ApiEvent, apiEventOf } from './meter/api-event.ts'
export { observeStep } from './observe-step.ts'
export { Session } from './session.ts'
export { sharedTimer } from './shared-timer.ts'
export { CacheWarnings } from './views/cache-warnings.ts'
export type { ViewHost, ViewName } from './views/host.ts'
export { Views } from './views/views.ts'

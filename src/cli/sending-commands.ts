// The commands that need the OpenTelemetry SDK. It is larger than all the rest of the program, so these are a bundle
// of their own, which a report does not have to parse.
import type * as Backfill from './backfill/backfill.ts'
import type * as Doctor from './doctor/doctor.ts'

export const backfill: typeof Backfill.backfill = async (...args) =>
  (await import('./backfill/backfill.ts')).backfill(...args)

export const doctor: typeof Doctor.doctor = async (...args) => (await import('./doctor/doctor.ts')).doctor(...args)

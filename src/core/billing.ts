/** How a request stood with a subscription plan. `none` is for a response that carried no plan's usage limits. */
export type PlanUse = 'none' | 'included' | 'overage'

/** Only `subscription` is not charged to anybody. */
export type Billing = 'api' | 'cloud' | 'subscription' | 'overage' | 'unknown'

export type Account = {
  /** `anthropic`, `gateway`, or a cloud's name. */
  provider: string
  hasApiKey: boolean
  /** The `billing` option. */
  stated: unknown
}

/** A plan covers neither fast mode nor what is used past one of its limits. A gateway's spend limit is no plan's. */
export function planUseOf(limits: ReadonlyArray<{ kind: string; percentUsed: number }>, isFast: boolean): PlanUse {
  const windows = limits.filter(({ kind }) => kind !== 'spend_limit')
  if (windows.length === 0) return 'none'
  return isFast || windows.some(({ percentUsed }) => percentUsed >= 100) ? 'overage' : 'included'
}

/** A login alone does not make a subscription, since an Enterprise plan can be billed by use. */
export function billingOf({ provider, hasApiKey, stated }: Account, plan: PlanUse): Billing {
  if (provider !== 'anthropic' && provider !== 'gateway') return 'cloud'
  if (stated === 'api' || stated === 'cloud') return stated
  if (plan !== 'none') return plan === 'included' ? 'subscription' : 'overage'
  // Only the admin knows who pays for what is behind a gateway's key.
  if (stated === 'subscription' && (provider === 'gateway' || !hasApiKey)) return stated
  return hasApiKey ? 'api' : 'unknown'
}

export type Settings = Partial<Record<string, string>>

/** What a program makes of a list of keys. */
export const PAIRS = Array.from({ length: 1000 }, (_, i) => `(id = ${i * 499 + 1} AND k > 100)`).join(' OR ')

export const PARTITION = 'day = 7 AND shop = 3'

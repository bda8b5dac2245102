import type { Bytes } from '../engine/messages.ts'
import type { Session } from '../table/session.ts'
import type { Spill, Ticket } from '../table/spill.ts'

/** Carries what the calls of one step deal out to the calls of the next, through the spill. */
export class Exchange {
  readonly #spills = new Map<Session, Spill>()
  /** There may be millions of parts, so each has a ticket only while it is read. */
  readonly #dealt: { ticket: Ticket; ends: Uint32Array }[] = []

  /** `ends` says where each receiver's bytes end. They stay in the spill of the table that they came from. */
  async add(session: Session, bytes: Bytes, ends: number[]): Promise<void> {
    if (bytes.length === 0) return
    const spill = this.#spills.get(session) ?? session.createSpill()
    this.#spills.set(session, spill)
    this.#dealt.push({ ticket: await spill.append(bytes), ends: Uint32Array.from(ends) })
  }

  /** What was dealt to one receiver, in the order in which it was added. */
  partsFor(receiver: number): Ticket[] {
    return this.#dealt.flatMap(({ ticket, ends }) => {
      const start = receiver === 0 ? 0 : ends[receiver - 1]
      return start < ends[receiver] ? [ticket.slice(start, ends[receiver])] : []
    })
  }

  remove(): void {
    for (const spill of this.#spills.values()) void spill.remove()
  }
}
